import { expect, test } from "vitest";
import { Failures } from "./failures.ts";

const KEY = "sk-0123456789abcdef";
const failures = new Failures([KEY]);

test.for([
  ["invalid_request_error: invalid_api_key: Incorrect API key provided", "key-refused"],
  ["InvalidApiKey", "key-refused"],
  ["rate_limit_exceeded: Too much for this API key", "rate-limited"],
  ["Throttling.AllocationQuota", "rate-limited"],
  ["server_error", "connection-lost"],
  ["invalid_value: no such language", "agent-error"],
])("%s counts as %s", ([said, code]) => {
  expect(failures.reported(said!).fault.skipped).toBe(code);
});

test("a hang-up is worth another attempt, unless the request or the session's length is at fault", () => {
  const codes = [failures.closed(1011, "", false), failures.closed(1008, "", false), failures.closed(1011, "", true)];
  expect(codes.map(({ fault }) => fault.skipped)).toEqual(["connection-lost", "agent-error", "agent-error"]);
});

test("status 400 is a refusal of the key only if it says so", () => {
  expect(failures.refused(400, "API key not valid").fault.skipped).toBe("key-refused");
  expect(failures.refused(400, "No such model").fault.skipped).toBe("agent-error");
});

test("a long answer is cut to a line, with no start of the key left at its end", () => {
  const { problem } = failures.lost(`\u001b\n${"x".repeat(394)}${KEY}${"y".repeat(5000)}`).fault;
  expect(problem).toBe(`${"x".repeat(394)}***yyy…`);
});
