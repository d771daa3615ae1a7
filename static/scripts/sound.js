// A soft sound for each stone, for those who turn it on. It is synthesised, so nothing is fetched.

import { find, make, store, stored } from "./page.js";

const PREFERENCE = "inarow-sound";
/** The notes of each sound, in hertz. */
const TUNES = { move: [440], reply: [330], end: [392, 494, 587] };
const NOTE_SECONDS = 0.12;
const LOUDEST = 0.15;
/** An exponential fade cannot reach zero. */
const SILENT = 0.001;

let isOn = stored("localStorage", PREFERENCE) === "on";
/** @type {AudioContext | undefined} */
let audio;

export function setUpSound() {
  const options = find("#options");
  if (!options || !window.AudioContext) return;
  const toggle = make("input", { id: "sound", type: "checkbox", checked: isOn });
  toggle.addEventListener("change", () => {
    isOn = toggle.checked;
    store("localStorage", PREFERENCE, isOn ? "on" : "off");
    playSound("move");
  });
  const label = make("label", { className: "toggle" });
  label.append(toggle, options.dataset.sound ?? "");
  options.append(label);
}

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  if (!isOn || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, pitch] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = audio.createOscillator();
    const volume = audio.createGain();
    note.frequency.value = pitch;
    volume.gain.setValueAtTime(LOUDEST, start);
    volume.gain.exponentialRampToValueAtTime(SILENT, start + NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  }
}
