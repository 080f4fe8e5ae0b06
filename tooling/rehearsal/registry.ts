/** Verdaccio on loopback, behind a stand-in for what it lacks: GitHub's identity tokens, and npm's exchange of them. */
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { join } from "node:path";
import { startProcess, until } from "../../packages/cluster/test/redis.ts";
import { runIn } from "../checks/projects.ts";
import { folderWith } from "../testing/folders.ts";
import { serve } from "../testing/mock-hub.ts";
import { NEW_NODE, VERDACCIO } from "./clients.ts";

export const MAINTAINER_TOKEN = "maintainer";

const EXCHANGE = "/-/npm/v1/oidc/token/exchange/package/";

/** Of a private repository, since for a public one the client would go to Sigstore for provenance. */
const ID_TOKEN = [{ alg: "none" }, { aud: "npm:127.0.0.1", repository_visibility: "private" }, "unsigned"]
  .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
  .join(".");

/** Gives its port. It reads other people's packages from the user's registry, and never asks there for ours. */
async function startVerdaccio(): Promise<string> {
  const storage = folderWith();
  const ours = { access: "$all", publish: "$all" };
  const config = {
    storage,
    configPath: join(storage, "config.yaml"),
    uplinks: { usual: { url: runIn(storage, ["npm", "config", "get", "registry"]).trim(), timeout: "5m" } },
    packages: { openstbench: ours, "@openstbench/*": ours, "**": { access: "$all", proxy: "usual" } },
    max_body_size: "200mb",
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  };
  const program = `require(process.argv[1]).runServer(${JSON.stringify(config)}).then((server) =>
    server.listen(0, "127.0.0.1", () => console.log("port", server.address().port)));`;
  const { child, printed } = startProcess(NEW_NODE, ["--eval", program, VERDACCIO]);
  await until(() => child.exitCode !== null || printed().includes("port "));
  const port = /^port (\d+)/m.exec(printed())?.[1];
  if (port === undefined) throw new Error(`Verdaccio did not start:\n${printed()}`);
  return port;
}

export async function startRegistry() {
  const port = await startVerdaccio();
  const uploads: { name: string; by: "maintainer" | "workflow" }[] = [];

  function answer(incoming: IncomingMessage, response: ServerResponse): unknown {
    const { method, url: path = "" } = incoming;
    const { authorization, ...headers } = incoming.headers;
    const reply = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const nameAfter = (prefix: string) => decodeURIComponent(path.slice(prefix.length));
    const bears = (token: string) => authorization === `Bearer ${token}`;

    if (path.startsWith("/id-token")) return reply(200, { value: ID_TOKEN });
    if (path.startsWith(EXCHANGE))
      return bears(ID_TOKEN) ? reply(201, { token: `for-${nameAfter(EXCHANGE)}` }) : reply(401, {});
    if (method === "PUT") {
      const name = nameAfter("/");
      if (!bears(MAINTAINER_TOKEN) && !bears(`for-${name}`)) return reply(401, {});
      uploads.push({ name, by: bears(MAINTAINER_TOKEN) ? "maintainer" : "workflow" });
    }
    const onward = request({ host: "127.0.0.1", port, method, path, headers }, (answered) =>
      answered.pipe(response.writeHead(answered.statusCode!, answered.headers)),
    );
    return incoming.pipe(onward.on("error", () => response.destroy()));
  }

  const { url } = await serve(answer);
  const identity = { ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/id-token?v=1`, ACTIONS_ID_TOKEN_REQUEST_TOKEN: "job" };
  return { url: `${url}/`, uploads, identity };
}

/** A proxy that lets nothing through, and the variables that send it every request but those for 127.0.0.1. */
export async function startFence() {
  const refused: string[] = [];
  const { server, url } = await serve((incoming, response) => {
    refused.push(incoming.url!);
    response.writeHead(403).end();
  });
  server.on("connect", (incoming, socket) => {
    refused.push(incoming.url!);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  return { refused, variables: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" } };
}
