// An HTTP server around a scorer. It takes only texts from a client: a sample's audio could name any file, and
// `metrics` any module.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { InputError, OptionError, openScorer, ScorerBusyError } from "openstbench";

const scorer = await openScorer({
  metrics: ["comet", "chrf"],
  models: { comet: process.env.COMET_MODEL },
  cache: false,
});

const server = createServer(async (request, response) => {
  const hungUp = new AbortController();
  response.on("close", () => hungUp.abort());
  try {
    const { source, hypothesis, reference, targetLang } = Object(await json(request));
    const { samples } = await scorer.score({
      samples: [{ source, hypothesis, reference }],
      targetLang,
      signal: hungUp.signal,
    });
    response.end(JSON.stringify(samples[0]?.scores));
  } catch (error) {
    const isTheirs = [SyntaxError, InputError, OptionError].some((Kind) => error instanceof Kind);
    response.writeHead(isTheirs ? 400 : error instanceof ScorerBusyError ? 503 : 500).end(String(error));
  }
});
server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => console.log(JSON.stringify(server.address())));
