export const NORMAL_CLOSURE = 1000;
const FAREWELL_MS = 500;

/** Closes a WebSocket. A hung server never answers the close frame, and the open socket would keep this process alive. */
export function hangUp(socket: { close(code: number): void; terminate(): void }): void {
  socket.close(NORMAL_CLOSURE);
  setTimeout(() => socket.terminate(), FAREWELL_MS).unref();
}
