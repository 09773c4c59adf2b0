import { homedir } from "node:os";
import { isMarkdown } from "../markdown/file-names.ts";
import type { Model } from "../model/model.ts";
import { tryGit } from "../repo/git.ts";
import type { RepoView } from "../repo/view.ts";
import { effectsOf } from "../shell/analyse.ts";
import type { Effect, Place, Run } from "../shell/effects.ts";
import { normalisePlace } from "../shell/paths.ts";
import { ecosystemOf } from "../specs/dependencies/lockfiles.ts";
import { readManifest } from "../specs/dependencies/manifests.ts";
import { allTasks } from "../tasks/tasks.ts";
import { groupBy, once, remembered } from "../util/collections.ts";
import { fileNameOf } from "../util/paths.ts";
import { escapeRegex } from "../util/wording.ts";
import { FixCommits } from "./fix-commit.ts";
import { GlobIndex } from "./glob-index.ts";
import type { History } from "./history.ts";
import type { KnownCommand, StarterChecks } from "./proof.ts";
import { Sentences } from "./sentences.ts";

const NOT_CODE =
  /^\.harness\/|(?:^|\/)(?:node_modules|cassettes|__snapshots__)\/|\.(?:png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|mp[34]|webm|zip|gz|jar|csv|jsonl|log|map|txt|rst)$/i;
/** Old versions of these are large, and hold no code. */
const DATA = /\.(?:json|ya?ml|lock|snap|sum)$/;

const asWord = (text: string): string =>
  `${/^\w/.test(text) ? "\\b" : ""}${escapeRegex(text)}${/\w$/.test(text) ? "\\b" : ""}`;

/** The ways in which a text can occur: in which files, and a regex for it. */
const OCCURRENCES = {
  word: { files: /./, regexOf: asWord },
  part: { files: /./, regexOf: escapeRegex },
  command: {
    files: /\.(?:sh|bash|ps1|mk)$|(?:^|\/)(?:Dockerfile[^/]*|[^./]+)$/,
    regexOf: (text: string) => String.raw`(?:^[ \t]*|RUN |[&|;] |/)${asWord(text)}`,
  },
  tool: {
    files: /(?:^|\/)(?:Gemfile|Brewfile|\.tool-versions|\.pre-commit-config\.yaml|tox\.ini|setup\.cfg)$/,
    regexOf: asWord,
  },
};

/** A spelling that all package registries and languages share. */
const packageKey = (name: string): string => name.toLowerCase().replaceAll("_", "-");

/** What the questions ask of the repository. Each answer is worked out once for all rules, on first use. */
export class Project {
  readonly model: Model;
  readonly view: RepoView;
  readonly files: GlobIndex;
  readonly history: History;
  readonly commands: KnownCommand[];
  readonly starter?: StarterChecks;
  readonly place: Place;
  readonly #effects = new Map<string, Effect[]>();
  readonly #occurs = new Map<string, boolean>();
  readonly #searched = new Map<string, string[]>();

  constructor(model: Model, history: History, commands: KnownCommand[], starter?: StarterChecks) {
    const { root } = model.view.repo;
    this.model = model;
    this.view = model.view;
    this.files = new GlobIndex(model.view);
    this.history = history;
    this.commands = commands;
    this.starter = starter;
    this.place = normalisePlace({ root, cwd: root, home: homedir() });
  }

  readonly sentences = once(() => new Sentences(this.model));

  readonly entriesByName = once(() => groupBy(this.model.entries, ({ file, slug }) => [`${file}#${slug}`]));

  readonly fixCommits = once(() => new FixCommits(this.view, this.model.entries));

  /** Nothing if git cannot list them. */
  readonly gitCommands = once(() => tryGit(this.place.root, ["--list-cmds=main"])?.split("\n"));

  readonly tasks = once(() => allTasks(this.view));

  readonly #packages = once(() => {
    const manifests = this.view.files.flatMap((path) => {
      const ecosystem = ecosystemOf(path);
      return (ecosystem && readManifest(ecosystem, this.view.read(path))) || [];
    });
    // Code names `github.com/pkg/errors` by its last part.
    const keysOf = (names: string[]) => new Set(names.flatMap((name) => [name, fileNameOf(name)]).map(packageKey));
    return {
      own: keysOf(manifests.flatMap(({ name }) => name ?? [])),
      declared: keysOf(manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => name))),
    };
  });

  /** Whether a manifest declares a package of this name, or is one. */
  isPackage(name: string): boolean {
    return Object.values(this.#packages()).some((names) => names.has(packageKey(name)));
  }

  /** Whether it is a package from elsewhere, which may bring a program. */
  isDependency(name: string): boolean {
    return this.isPackage(name) && !this.#packages().own.has(packageKey(name));
  }

  /** What a command would do if it were typed in this folder. */
  effectsOf(command: string, folder = ""): Effect[] {
    const place = folder ? { ...this.place, cwd: `${this.place.root}/${folder}` } : this.place;
    return remembered(this.#effects, `${folder}\0${command}`, () => effectsOf({ kind: "shell", command }, place));
  }

  runsOf(command: string, folder?: string): Run[] {
    return this.effectsOf(command, folder).filter((effect) => effect.kind === "run");
  }

  /** Every program that the known commands start. */
  readonly runs = once(() =>
    this.commands.flatMap(({ command, use, where }) => this.runsOf(command).map((run) => ({ run, use, where }))),
  );

  /** Whether a text stands in a file, today or before a recent commit. Docs and specs do not count. */
  occurs(text: string, as: keyof typeof OCCURRENCES = "word"): boolean {
    return remembered(this.#occurs, `${as} ${text}`, () => {
      const { files, regexOf } = OCCURRENCES[as];
      const regex = new RegExp(regexOf(text), "m");
      const holds = (bytes: unknown) => bytes instanceof Buffer && bytes.includes(text) && regex.test(bytes.toString());
      const counts = (path: string) => !isMarkdown(path) && !NOT_CODE.test(path) && files.test(path);
      const searched = remembered(this.#searched, as, () => this.view.files.filter(counts));
      if (searched.some((path) => holds(this.view.bytes(path)))) return true;
      for (const bytes of this.history.oldVersions((path) => counts(path) && !DATA.test(path)))
        if (holds(bytes)) return true;
      return false;
    });
  }
}
