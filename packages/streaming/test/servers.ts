import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";

export const DROP = Symbol("drop the connection");

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A JSON server on loopback, for the length of the test. `route` reads as `GET /path`. */
export async function jsonServer<Body>(answer: (route: string, body: Body) => unknown): Promise<string> {
  const server = createServer(async (request, response) => {
    const reply = answer(`${request.method} ${request.url}`, JSON.parse((await text(request)) || "{}"));
    if (reply === DROP) response.destroy();
    else response.end(JSON.stringify(reply));
  });
  return `http://${await listen(server)}`;
}

export async function socketServer(onConnection: (socket: WebSocket) => void): Promise<string> {
  const server = createServer();
  new WebSocketServer({ server, maxPayload: 2 ** 20 }).on("connection", onConnection);
  return `ws://${await listen(server)}`;
}
