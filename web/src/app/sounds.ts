import { button } from "../shared/dom";
import { recall, remember } from "../shared/settings";

/** Pitches in hertz, played one after another. The opponent's every quiet move sounds the same. */
const tunes = {
  ownMove: [330],
  yourTurn: [440],
  took: [392, 587],
  lost: [311, 196],
  lowTime: [880, 880],
  end: [392, 494, 587],
};

let context: AudioContext | undefined;

const isMuted = (): boolean => recall("muted") === "yes";

export function playSound(name: keyof typeof tunes): void {
  // Browsers allow sound only once the user has done something.
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  for (const [index, pitch] of tunes[name].entries()) {
    const start = context.currentTime + 0.09 * index;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: pitch });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 0.14);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.15);
  }
}

export function muteButton(): HTMLButtonElement {
  const label = (): string => (isMuted() ? "Sound is off" : "Sound is on");
  const element = button(label(), () => {
    remember("muted", isMuted() ? "no" : "yes");
    element.textContent = label();
    playSound("yourTurn");
  });
  return element;
}
