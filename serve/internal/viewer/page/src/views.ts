// Each view turns the model and the state into a scene.

import type { Answers } from "./answers";
import { FileViews } from "./fileviews";
import type { Filters } from "./filters";
import type { Model, Sym } from "./model";
import { repositoriesScene, tieScene } from "./repositories";
import type { Scene } from "./scene";
import type { State } from "./state";
import { SymbolViews } from "./symbolviews";

export async function sceneOf(model: Model, answers: Answers, state: State, filters: Filters): Promise<Scene> {
  const [files, symbols] = [new FileViews(model, filters), new SymbolViews(model, answers, filters)];
  const find = async (target: string): Promise<Sym> => {
    const exact = (await model.symbols()).byId.get(target);
    const [symbol, other] = exact ? [exact] : await answers.targets(target);
    if (!symbol) throw new Error(`This graph has no “${target}”${model.scope}. Press / to search.`);
    if (other) throw new Error(`“${target}” has several matches. Press / to search.`);
    return symbol;
  };
  const { view, at, to } = state;
  switch (view) {
    case "repositories":
      return repositoriesScene(model);
    case "tie":
      return tieScene(model, at, to);
    case "part":
      return files.part(at);
    case "files":
      return files.all();
    case "surprises":
      return files.surprises();
    case "cycles":
      return files.cycles();
    case "changes":
      return files.changes();
    case "removed":
      return files.removed(at);
    case "hotspots":
      return symbols.hotspots();
    case "file":
      return symbols.file(await find(at), state.kind === "field");
    case "symbol":
      return symbols.symbol(await find(at));
    case "impact":
      return symbols.impact(await find(at));
    case "path":
      return symbols.path(await find(at), await find(to));
    default:
      return files.parts();
  }
}
