import { afterEach, expect, test, vi } from "vitest";
import { keyFrom, withoutKeys } from "./keys.ts";

const KEY = "sk-Ab3/dE6+gH9jK2mN5pQ8";

afterEach(() => void vi.unstubAllEnvs());

test("the key is that of the first variable that holds one", () => {
  vi.stubEnv("FIRST", " ");
  vi.stubEnv("SECOND", `${KEY}\n`);
  expect(keyFrom(["FIRST", "SECOND"])).toBe(KEY);
  expect(() => keyFrom(["FIRST"])).toThrow("variable FIRST");
  vi.stubEnv("FIRST", "two words");
  expect(() => keyFrom(["FIRST", "SECOND"])).toThrow(/^the key in FIRST holds a space(?!.*words)/s);
});

test.for([
  [`${KEY} and ${KEY}.`, "*** and ***."],
  [`?key=${encodeURIComponent(KEY)}&a=1`, "?key=***&a=1"],
  [`cut short: ${KEY.slice(0, 15)}`, "cut short: ***"],
  ["sk- alone, and 你好", "sk- alone, and 你好"],
  ["", ""],
])("%s is shown as %s", ([text, shown]) => {
  expect(withoutKeys(text!, [KEY, undefined, ""])).toBe(shown);
});

test("the environment's secrets are masked, but not a short value that is named like one", () => {
  vi.stubEnv("SOME_TOKEN", KEY);
  vi.stubEnv("USE_KEY", "true");
  expect(withoutKeys(`true: ${KEY}`)).toBe("true: ***");
});
