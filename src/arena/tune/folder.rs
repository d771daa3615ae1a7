//! What a training run keeps on disk, so that it can be stopped at any moment and go on later:
//! its rules, and for each round a game a line and then the fitted weights.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::episode::Episode;
use crate::{
    engine::weights::Trained,
    game::{Game, Rules},
};

#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct FolderError {
    path: PathBuf,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

type FileResult<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct Folder {
    path: PathBuf,
    rules: Rules,
}

impl Folder {
    pub fn open(path: &Path, rules: Rules) -> Result<Folder, FolderError> {
        let folder = Folder {
            path: path.to_owned(),
            rules,
        };
        folder.with_file("rules.json", |file| {
            fs::create_dir_all(path)?;
            if !file.try_exists()? {
                folder.write_whole(file, &serde_json::to_vec(&rules)?)?;
            }
            if serde_json::from_slice::<Rules>(&fs::read(file)?)? != rules {
                return Err("these games are of another board or win length".into());
            }
            Ok(())
        })?;
        Ok(folder)
    }

    /// A last line that was not finished is cut off the file.
    pub fn episodes(&self, round: u32) -> Result<Vec<Episode>, FolderError> {
        self.with_file(&games_name(round), |path| {
            let mut file = open_games(path)?;
            let mut text = String::new();
            file.read_to_string(&mut text)?;
            text.truncate(text.rfind('\n').map_or(0, |last| last + 1));
            file.set_len(text.len() as u64)?;
            let read = |(number, line): (u32, &str)| {
                let episode = self.read_episode(line);
                episode.map_err(|cause| format!("line {number}: {cause}").into())
            };
            (1..).zip(text.lines()).map(read).collect()
        })
    }

    pub fn add_episodes(&self, round: u32, episodes: &[Episode]) -> Result<(), FolderError> {
        self.with_file(&games_name(round), |path| {
            let mut text = String::new();
            for episode in episodes {
                text += &(serde_json::to_string(episode)? + "\n");
            }
            let mut file = open_games(path)?;
            file.seek(io::SeekFrom::End(0))?;
            Ok(file.write_all(text.as_bytes())?)
        })
    }

    /// `None` until the round is done.
    pub fn weights(&self, round: u32) -> Result<Option<Trained>, FolderError> {
        self.with_file(&weights_name(round), |path| {
            if !path.try_exists()? {
                return Ok(None);
            }
            let trained = Trained::from_bytes(&fs::read(path)?)?;
            if trained.network.win_length != self.rules.win_length() {
                return Err("it is for another win length".into());
            }
            Ok(Some(trained))
        })
    }

    pub fn add_weights(&self, round: u32, trained: &Trained) -> Result<(), FolderError> {
        self.with_file(&weights_name(round), |path| {
            self.write_whole(path, &trained.to_bytes())
        })
    }

    fn read_episode(&self, line: &str) -> FileResult<Episode> {
        let episode: Episode = serde_json::from_str(line)?;
        let mut moves = episode.opening.clone();
        moves.extend(episode.moves());
        moves.extend(episode.winning_four);
        Game::from_moves(self.rules, &moves)?;
        match episode
            .steps
            .iter()
            .find(|it| !self.rules.contains(it.best))
        {
            Some(step) => Err(format!("{} is off the board", step.best).into()),
            None => Ok(episode),
        }
    }

    /// The file appears complete or not at all.
    fn write_whole(&self, path: &Path, bytes: &[u8]) -> FileResult<()> {
        let mut file = NamedTempFile::new_in(&self.path)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    }

    fn with_file<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Path) -> FileResult<T>,
    ) -> Result<T, FolderError> {
        let path = self.path.join(name);
        work(&path).map_err(|cause| FolderError { path, cause })
    }
}

fn games_name(round: u32) -> String {
    format!("round-{round}.jsonl")
}

fn weights_name(round: u32) -> String {
    format!("round-{round}.bin")
}

/// Not in append mode, in which Windows would not let it be cut.
fn open_games(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path)
}
