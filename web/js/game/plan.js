// What the player has picked on the map and not yet sent. Every choice comes from `view.you`.
import { useEffect, useState } from "/vendor/preact.js";
import { entry } from "../board/atlas.js";
import { load, save } from "../lib/saved.js";

/**
 * @typedef {{stamp: string, steps: [string, number][]}} Draft
 * @typedef {ReturnType<typeof usePlan>} Plan
 */

/** Armies placed tap by tap. They outlast a reload, but not the pool that they came from.
 * @param {GameView} view */
function usePlacing({ id, round, you }) {
  const key = `draft.${id}.${you?.seat}`;
  const stamp = `${round} ${you?.phase} ${you?.to_deploy}`;
  const [draft, setDraft] = useState(() => /** @type {Draft | null} */ (load(key)));
  const [perTap, setPerTap] = useState(1);
  /** @param {Draft["steps"]} steps */
  function keep(steps) {
    const next = steps.length ? { stamp, steps } : null;
    save(key, next);
    setDraft(next);
  }
  useEffect(() => {
    if (draft && draft.stamp !== stamp) keep([]);
  }, [stamp]);

  // A simultaneous round's placements belong to its orders.
  const places = you && !you.ordering ? you.deploy_targets : [];
  const steps = draft?.stamp === stamp ? draft.steps.filter(([at]) => places.includes(at)) : [];
  /** @type {Map<string, number>} */
  const placed = new Map();
  for (const [at, armies] of steps) placed.set(at, (placed.get(at) ?? 0) + armies);
  const left = steps.reduce((rest, [, armies]) => rest - armies, you?.to_deploy ?? 0);
  return {
    places,
    placed,
    left,
    perTap,
    setPerTap,
    /** @param {string} at */
    place(at) {
      if (left && places.includes(at)) keep([...steps, [at, Math.min(perTap, left)]]);
    },
    spreadEvenly() {
      const share = Math.floor(left / places.length);
      /** @type {Draft["steps"]} */
      const even = places.map((at, index) => [at, share + Number(index < left % places.length)]);
      keep([...steps, ...even.filter(([, armies]) => armies)]);
    },
    undo: () => keep(steps.slice(0, -1)),
  };
}

/** Where each move can go, by where it starts. @param {GameView["you"]} you */
function routesOf(you) {
  const routes = new Map(Object.entries(you?.attacks ?? {}));
  for (const id of you?.recruits?.territories ?? []) routes.set(id, []);
  for (const [id, { to }] of Object.entries(you?.fortifies ?? {})) {
    routes.set(id, to ?? you?.airlift_targets.filter((other) => other !== id) ?? []);
  }
  return routes;
}

/** @param {GameView} view */
export function usePlan(view) {
  const { you } = view;
  const placing = usePlacing(view);
  const stage = `${view.round} ${you?.phase === "fortify"}`;
  const [wish, setWish] = useState({
    stage,
    from: "",
    to: "",
    further: /** @type {string[]} */ ([]),
  });
  const routes = routesOf(you);
  const from = wish.stage === stage && routes.has(wish.from) ? wish.from : undefined;
  const targets = (from && routes.get(from)) || [];
  const to = targets.includes(wish.to) ? wish.to : undefined;
  /** @param {string[]} further where an attack goes on to */
  const choose = (from = "", to = "", ...further) => setWish({ stage, from, to, further });

  /** @param {string} id */
  const strength = (id) => entry(view.territories, id)?.armies ?? 0;

  /** @param {string} id */
  function pick(id) {
    if (placing.places.length) return placing.place(id);
    if (id === from) return choose();
    if (targets.includes(id)) return choose(from, id);
    if (routes.has(id)) return choose(id);
    // A tap on the destination alone starts from the strongest territory that can reach it.
    const able = [...routes].filter(([, reach]) => reach.includes(id)).map(([source]) => source);
    choose(able.sort((a, b) => strength(b) - strength(a))[0], id);
  }

  return {
    ...placing,
    from: you?.occupy?.from ?? from,
    to: you?.occupy?.to ?? to,
    sources: placing.places.length ? (placing.left ? placing.places : []) : [...routes.keys()],
    targets,
    further: wish.further,
    choose,
    pick,
    cancel: () => choose(),
  };
}
