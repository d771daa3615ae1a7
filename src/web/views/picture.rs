//! A board as a PNG, between a large X and O. Messengers show no SVG.

use png::{ColorType, Compression, Encoder, EncodingError};

use crate::game::{Game, Mark};

pub const WIDTH: u32 = 800;
pub const HEIGHT: u32 = 420;
const BOARD_SIDE: f32 = 380.0;
const EMBLEM_SIDE: f32 = 190.0;

type Colour = [u8; 3];

// The light theme's.
const PAGE: Colour = [0xf4, 0xf0, 0xe8];
const BOARD: Colour = [0xff, 0xfa, 0xf0];
const GRID: Colour = [0xc9, 0xb9, 0x9a];
const X: Colour = [0x2a, 0x5b, 0xb8];
const O: Colour = [0xcf, 0x4a, 0x21];

/// In pixels from the top left.
#[derive(Clone, Copy)]
struct Square {
    left: f32,
    top: f32,
    side: f32,
}

struct Canvas(Vec<Colour>);

pub fn picture_of(game: &Game) -> Result<Vec<u8>, EncodingError> {
    let mut canvas = Canvas(vec![PAGE; (WIDTH * HEIGHT) as usize]);
    let centred = |middle: f32, side: f32| Square {
        left: middle - side / 2.0,
        top: (HEIGHT as f32 - side) / 2.0,
        side,
    };
    let board = centred(WIDTH as f32 / 2.0, BOARD_SIDE);
    canvas.board(board, game);
    let margin_middle = board.left / 2.0;
    canvas.mark(centred(margin_middle, EMBLEM_SIDE), Mark::X);
    canvas.mark(centred(WIDTH as f32 - margin_middle, EMBLEM_SIDE), Mark::O);

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, WIDTH, HEIGHT);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.0.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

impl Canvas {
    fn board(&mut self, board: Square, game: &Game) {
        let rules = game.rules();
        let step = board.side / f32::from(rules.size());
        let half_line = (step / 40.0).max(0.25);
        let to_line = |along: f32| (along - (along / step).round() * step).abs();
        self.paint(board, BOARD, |_, _| -1.0);
        self.paint(board, GRID, |x, y| to_line(x).min(to_line(y)) - half_line);
        for (cell, mark) in game.stones() {
            let (column, row) = rules.screen_place(cell);
            let square = Square {
                left: board.left + step * f32::from(column),
                top: board.top + step * f32::from(row),
                side: step,
            };
            self.mark(square, mark);
        }
    }

    fn mark(&mut self, square: Square, mark: Mark) {
        let middle = square.side / 2.0;
        let reach = 0.28 * square.side;
        let half_stroke = 0.065 * square.side;
        match mark {
            Mark::X => self.paint(square, X, |x, y| {
                // Folded into one quarter, the cross is a single stroke from the middle.
                let across = (x - middle).abs();
                let down = (y - middle).abs();
                let nearest = f32::midpoint(across, down).min(0.9 * reach);
                (across - nearest).hypot(down - nearest) - half_stroke
            }),
            Mark::O => self.paint(square, O, |x, y| {
                ((x - middle).hypot(y - middle) - reach).abs() - half_stroke
            }),
        }
    }

    /// Fills a shape with smooth edges. `distance` says how far a place in the square is outside it.
    fn paint(&mut self, square: Square, colour: Colour, distance: impl Fn(f32, f32) -> f32) {
        let pixels = |start: f32| start.round() as u32..(start + square.side).round() as u32;
        for y in pixels(square.top) {
            for x in pixels(square.left) {
                let outside = distance(x as f32 + 0.5 - square.left, y as f32 + 0.5 - square.top);
                let cover = (0.5 - outside).clamp(0.0, 1.0);
                let pixel = &mut self.0[(y * WIDTH + x) as usize];
                for (old, new) in pixel.iter_mut().zip(colour) {
                    *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
                }
            }
        }
    }
}
