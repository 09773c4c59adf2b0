/** One small file in each layout that the model reads, with the entries that it holds: line, title and prevention. */
export const LESSON_LAYOUTS = {
  journal: {
    path: ".jules/bolt.md",
    text: `## 2026-01-05 - [Map tiles fetched one by one]
**Learning:** Each tile waited for the one before, which
took seconds. **Action:** Fetch tiles in batches.
## YYYY-MM-DD - Fonts loaded twice
**Vulnerability:** Two style sheets named the same font.
**Learning:** Browsers do not merge them.
**Prevention:** Load fonts from one sheet.
`,
    entries: [
      [1, "Map tiles fetched one by one", "Fetch tiles in batches."],
      [4, "Fonts loaded twice", "Load fonts from one sheet."],
    ],
  },
  "bold leads under topics": {
    path: "GOTCHAS.md",
    text: `# Gotchas

## Printing

- **Margins are in points**: never pass millimetres.

## Mail

1. **[2026-02-01] The relay drops large files**
   Do instead: send a link.
`,
    entries: [
      [5, "Margins are in points", "Margins are in points: never pass millimetres."],
      [9, "The relay drops large files", "send a link."],
    ],
  },
  "dated headings with fields": {
    path: "tasks/lessons.md",
    text: `# Lessons

## 2026-03-02 — Backup went to the wrong bucket

**Caught by:** review

**What happened:** The profile was left over.

**Rule.** Name the bucket each time.

## Cron ran in local time (2026-03-09)

- Mistake: The host is not on UTC.
- Prevention rule: Set \`CRON_TZ\`.
`,
    entries: [
      [3, "Backup went to the wrong bucket", "Name the bucket each time."],
      [11, "Cron ran in local time", "Set `CRON_TZ`."],
    ],
  },
  "entries under topics": {
    path: "docs/common-pitfalls.md",
    text: `# Pitfalls

## 2. Images

### 2.1 Alpha turns black

JPEG has no transparency.

**Fix**: flatten on white first.

### 2.2 Palettes drift

Each save picks colours anew. Always keep the original.
`,
    entries: [
      [5, "Alpha turns black", "flatten on white first."],
      [11, "Palettes drift", "Always keep the original."],
    ],
  },
  "flat bullets": {
    path: "LESSONS.md",
    text: `# Lessons

- When a feed is empty, show the hint; do not hide the panel.
- 2026-04-01: Round prices last.
`,
    entries: [
      [
        3,
        "When a feed is empty, show the hint; do not hide the panel",
        "When a feed is empty, show the hint; do not hide the panel.",
      ],
      [4, "Round prices last", "Round prices last."],
    ],
  },
  "date headings": {
    path: "MISTAKES.md",
    text: `## 2026-05-04

- Read the ticket before the code.
- Close the tunnel after use.

## 2026-05-06

### Port left open

- **Root cause:** The test never stopped its server.
- **Rule candidate:** YES — stop servers in teardown.
`,
    entries: [
      [3, "Read the ticket before the code", "Read the ticket before the code."],
      [4, "Close the tunnel after use", "Close the tunnel after use."],
      [8, "Port left open", "stop servers in teardown."],
    ],
  },
  "numbered headings": {
    path: "docs/lessons-learned.md",
    text: `# Lessons learned

## Contents

- [Audio clips](#1-audio-clips-at-the-start)

## 1) Audio clips at the start ⚠️

**Files:** \`player.c\`

### Symptom

The first word is lost.

### Fix

Prime the buffer.

## Roadmap

- Support more codecs next year.
`,
    entries: [[7, "Audio clips at the start", "Prime the buffer."]],
  },
  "prefixed headings": {
    path: ".goat-flow/learning-loop/footguns/build.md",
    text: `---
category: build
---

## Footgun: Stamps survive a clean

**Status:** active | **Created:** 2026-06-01 | **Evidence:** OBSERVED

**Symptoms:** Nothing is rebuilt.

**Prevention:** Keep stamps in the output folder.
`,
    entries: [[5, "Stamps survive a clean", "Keep stamps in the output folder."]],
  },
  records: {
    path: ".learnings/ERRORS.md",
    text: `# Errors

---

## [ERR-20260701-004] socket-path-too-long

**Logged**: 2026-07-01T08:00:00Z
**Status**: resolved

### Summary
The daemon could not bind.

### Suggested Fix
Put sockets in a short folder.

### Metadata
- Reproducible: yes
`,
    entries: [[5, "socket-path-too-long", "Put sockets in a short folder."]],
  },
  "one file each": {
    path: "docs/solutions/ui/focus-lost.md",
    text: `---
title: Focus is lost after a dialog
date: 2026-08-03
symptoms: ["tab starts from the top"]
---

# Focus is lost after a dialog

## Problem

The opener is removed first.

## Prevention

Return focus before removal.
`,
    entries: [[7, "Focus is lost after a dialog", "Return focus before removal."]],
  },
  "one file a session": {
    path: "docs/plans/2026-09-07-session-learnings-search.md",
    text: `# Session Learnings — 2026-09-07 Search

## What changed

- The index is built nightly now.

## Keep in mind

- Do not query the index from a migration.
`,
    entries: [[9, "Do not query the index from a migration", "Do not query the index from a migration."]],
  },
  "table rows in an instruction file": {
    path: "AGENTS.md",
    text: `# Project

## Commands

- Run the tests with make check.

## Lessons Learned

| Date | Mistake | Root Cause | Prevention Rule |
|---|---|---|---|
| 2026-10-05 | Patched a vendored file | It came first in the search | **Never edit \`vendor/\`** |
`,
    entries: [[11, "Patched a vendored file", "Never edit `vendor/`"]],
  },
  "runs of fields": {
    path: "tasks/lessons/general.md",
    text: `# Lessons

## Template

- Date:
- Mistake:
- Rule:

## Entries

- Date: 2026-11-02
- Mistake: Guessed the locale.
- Rule: Read it from the request.

- Date: 2026-11-03
- Mistake: Logged a token.
- Rule: Mask headers.
`,
    entries: [
      [11, "Guessed the locale", "Read it from the request."],
      [15, "Logged a token", "Mask headers."],
    ],
  },
};

/** Each holds one current decision, "Store logs as text". `next` is the path of a new one called "Rotate logs daily". */
export const DECISION_LAYOUTS = {
  Nygard: {
    path: "doc/adr/0009-store-logs-as-text.md",
    text: "# 9. Store logs as text\n\nDate: 2025-02-03\n\n## Status\n\nAccepted\n\n## Context\n\nWe grep them.\n\n## Decision\n\nLogs are lines.\n",
    number: "0009",
    next: "doc/adr/0010-rotate-logs-daily.md",
  },
  "bold labels": {
    path: "docs/decisions/ADR-012-logs.md",
    text: "# ADR-012: Store logs as text\n\n**Date**: 2025-02-03 **Status**: Accepted (partial)\n\n## Decision\n\nLogs are lines.\n",
    number: "ADR-012",
    next: "docs/decisions/ADR-013-rotate-logs-daily.md",
  },
  "MADR 2": {
    path: "docs/adr/001-logs.md",
    text: "# Store logs as text\n\n* Status: accepted\n* Date: 2025-02-03\n\n## Considered Options\n\n* Text\n* Binary\n\n## Decision Outcome\n\nLogs are lines.\n",
    number: "001",
    next: "docs/adr/002-rotate-logs-daily.md",
  },
  "MADR 4": {
    path: "packages/api/docs/adr/0003-logs.md",
    text: '---\nstatus: "accepted"\ndate: 2025-02-03\ndecision-makers: ops\n---\n\n# Store logs as text\n\n## Decision Outcome\n\nLogs are lines.\n\n### Confirmation\n\nA test reads one.\n',
    number: "0003",
    next: "packages/api/docs/adr/0004-rotate-logs-daily.md",
  },
  log4brains: {
    path: "docs/adr/20250203-store-logs-as-text.md",
    text: "# Store logs as text\n\n- Status: accepted\n- Date: 2025-02-03\n- Tags: ops\n\n## Decision Outcome\n\nLogs are lines.\n",
    number: "20250203-store-logs-as-text",
    next: "docs/adr/20261201-rotate-logs-daily.md",
  },
  "no status": {
    path: "decisions/D-014-logs.md",
    text: "# D-014 — Store logs as text\n\nLogs must be lines.\n",
    number: "D-014",
    next: "decisions/D-015-rotate-logs-daily.md",
  },
  "one file": {
    path: "DECISIONS.md",
    text: "# Decisions\n\n- **Store logs as text**: logs are lines.\n",
    number: undefined,
    next: "DECISIONS.md",
  },
  "one file with headings": {
    path: "docs/DECISIONS.md",
    text: "# Decisions\n\n## ADR-7: Store logs as text\n\n**Status:** Accepted\n\n**Decision:** Logs are lines.\n",
    number: "ADR-7",
    next: "docs/DECISIONS.md",
  },
};
