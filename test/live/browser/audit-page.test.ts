import { execFileSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT, scratch } from "../../support/scratch.ts";

const HOSTILE = '<script>document.title="ran"</script><img src=x onerror="document.title=`ran`">';
const AREAS = ["api", "billing", "deploy", "design", "legacy", "ops", "search", "storage", "ui", "unlinked"];

function largeProject() {
  const docs = Array.from({ length: 500 }, (_, at) => [
    `docs/${AREAS[at % 10]}/part-${at % 7}/note-${at}.md`,
    `# ${at ? `Note ${at}` : `\`\`${HOSTILE}\`\``}\n\n${at % 125 === 1 ? "See [the old page](gone.md)." : "Text."}\n`,
  ]);
  const routes = AREAS.slice(0, -1).map((area) => `- \`docs/${area}/\`\n`);
  const project = scratch({
    ...Object.fromEntries(docs),
    "harness-spec.json": '{ "runners": ["claude", "codex"] }',
    "AGENTS.md": `# Shop\n\nNever run \`npm publish\`.\n\n## Docs\n\n${routes.join("")}`,
    "LESSONS.md": `## 2026-01-05 - Pasted \`\`${HOSTILE}\`\`\n**Prevention:** Escape it.\n**Incident count:** 3\n`,
  });
  expect(project.run(["build"]).code).toBe(0);
  expect(project.run(["audit", "--html", "audit.html"]).code).toBe(0);
  return pathToFileURL(project.path("audit.html")).href;
}

async function open(url, colorScheme) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ colorScheme, offline: true, viewport: { width: 1280, height: 900 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}

/** The lowest WCAG contrast of any text against the page and its cards. */
function lowestContrast() {
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const grounds = ["body", ".card"].map((name) =>
    luminance(getComputedStyle(document.querySelector(name)).backgroundColor),
  );
  const inks = [...document.querySelectorAll("body *")].map((element) => {
    const style = getComputedStyle(element);
    return luminance(element.tagName === "text" ? style.fill : style.color);
  });
  return Math.min(...inks.flatMap((ink) => grounds.map((ground) => Math.max(ink / ground, ground / ink))));
}

test.each(["light", "dark"])("at 500 docs the page is readable in %s, with no network", async (colorScheme) => {
  const url = largeProject();
  const { page, requests } = await open(url, colorScheme);
  await page.screenshot({ path: path.join(PROJECT, `.tools/screenshots/audit-${colorScheme}.png`), fullPage: true });
  expect(requests).toEqual([url]);
  expect(await page.locator(".card").count()).toBe(5);
  expect(await page.locator("svg a").count()).toBeLessThan(40);
  expect(await page.locator("svg a.unrouted").textContent()).toContain("docs/unlinked/");
  expect(await page.locator("svg a.broken").count()).toBe(4);
  expect(await page.locator("#routing details > ul > li", { hasText: "/note-" }).count()).toBe(500);
  expect(await page.evaluate(lowestContrast)).toBeGreaterThan(4.5);
  await page.setViewportSize({ width: 400, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(400);
});

test("a title that holds a script stays text", async () => {
  const { page } = await open(largeProject(), "light");
  expect(await page.locator("script, img").count()).toBe(0);
  expect(await page.title()).toBe("Harness audit: project");
  expect(await page.locator("#routing").textContent()).toContain(HOSTILE);
  expect(await page.locator("#graduation").textContent()).toContain('<script>document.title="ran"</script>');
});

test("the keyboard alone leads from the graph to a broken reference", async () => {
  const { page } = await open(largeProject(), "light");
  const isOnBrokenBox = () => page.evaluate(() => document.activeElement.matches("svg a.broken"));
  for (let presses = 0; presses < 40 && !(await isOnBrokenBox()); presses++) await page.keyboard.press("Tab");
  expect(await page.locator("#routing li.bad:visible").count()).toBe(0);
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator("#routing li.bad:visible").count()).toBe(1);
});
