import assert from "node:assert/strict";
import { test } from "node:test";
import { parseDuration } from "../src/duration.js";

test("reads one unit", () => {
  assert.equal(parseDuration("90s"), 90);
  assert.equal(parseDuration("2h"), 7200);
});

test("adds up several units", () => {
  assert.equal(parseDuration("1h30m"), 5400);
});

test("refuses other text", () => {
  assert.throws(() => parseDuration("soon"), SyntaxError);
});
