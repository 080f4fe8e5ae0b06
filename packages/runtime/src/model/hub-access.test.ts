import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DIGEST, isWhole, toyHub, weightsOf } from "../../../../tooling/testing/toy-model.ts";
import { fetchKnownClip } from "../speech/known-answers.ts";
import { huggingFaceUrl } from "./hub-listing.ts";

test.for(["1", "ON", "yes", "True"])("HF_HUB_DISABLE_IMPLICIT_TOKEN=%s withholds every token", async (value) => {
  const { home, requests } = await toyHub({ token: "secret" });
  writeFileSync(join(home, "token"), "secret\n");
  vi.stubEnv("HF_TOKEN", "secret");
  vi.stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", value);
  await expect(weightsOf()).rejects.toThrow("unset HF_HUB_DISABLE_IMPLICIT_TOKEN");
  expect(requests).toMatchObject([{ authorization: undefined }]);
});

test("the stored token is sent where that variable is off", async () => {
  const { home } = await toyHub({ token: "secret" });
  writeFileSync(join(home, "token"), "secret\r\n");
  vi.stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "0");
  expect(await isWhole()).toBe(true);
});

test("a file at a fixed address gets the token on the Hub, but not after a redirect or elsewhere", async () => {
  const { storageUrl, requests } = await toyHub({ token: "secret" });
  vi.stubEnv("HF_TOKEN", "secret");
  await fetchKnownClip({ url: huggingFaceUrl("acme/toy", "main", "model.bin"), sha256: DIGEST }, {});
  vi.stubEnv("HF_HOME", join(process.env.HF_HOME!, "other"));
  await fetchKnownClip({ url: `${storageUrl}/acme/toy/model.bin`, sha256: DIGEST }, {});
  expect(requests.map(({ authorization }) => authorization)).toEqual(["Bearer secret", undefined, undefined]);
});

test("a token that the server repeats is kept out of the error", async () => {
  await toyHub({ busy: [{ status: 401, headers: { "x-error-message": "Token hf_secret has expired" } }] });
  vi.stubEnv("HF_TOKEN", "hf_secret");
  await expect(weightsOf()).rejects.toThrow('the Hub says "Token *** has expired"');
});
