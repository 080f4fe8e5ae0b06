/** Spectrogram frames a second. */
export const FRAME_RATE = 100;
/** The encoder always sees 30 seconds. */
export const WINDOW_FRAMES = 30 * FRAME_RATE;
/** Spectrogram frames per encoder position, which is also the step between timestamps. */
export const FRAMES_PER_POSITION = 2;
export const SECONDS_PER_POSITION = FRAMES_PER_POSITION / FRAME_RATE;
export const WINDOW_POSITIONS = WINDOW_FRAMES / FRAMES_PER_POSITION;

/** A decoder step takes as long as reading the weights does, so this many clips share each. */
export const CLIPS_AT_ONCE = 16;
