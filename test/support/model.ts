import { readFacts } from "../../src/markdown/facts.ts";
import { readProhibitions } from "../../src/markdown/prohibitions/read.ts";
import { loadModel } from "../../src/model/model.ts";
import { roleFinder } from "../../src/model/roles.ts";
import { findRepo } from "../../src/repo/repo.ts";
import { workTreeView } from "../../src/repo/stores.ts";

/** The facts of one file, under the role that its path gives it. */
export const factsOf = (path, text) => readFacts(path, roleFinder({})(path), text, readProhibitions);

export const entriesOf = (text, path = "lessons/notes.md") => factsOf(path, text).entries;

/** A scratch project's model as it is now. */
export const modelOf = (project) => loadModel(workTreeView(findRepo(project.root)));
