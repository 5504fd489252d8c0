// forbidConstructs and requireConstructs.
import { type Construct, constructNouns } from "../../../model/constructs.ts";
import type { RulesTask } from "../resolve.ts";
import { findGlobals } from "./globals.ts";
import { findRecursion } from "./recursion.ts";
import type { Resolver } from "./resolver.ts";
import { notAllowed, type Site } from "./site.ts";

export interface Found {
  sites: Site[];
  /** Whether it is there, or may be. */
  isPossible: boolean;
  /** Whether finding it took more than to see a node of its type. */
  restsOnNames: boolean;
}

export function findConstruct(wanted: Construct, resolver: Resolver, task: RulesTask): Found {
  if (wanted === "recursion") {
    const { sure, isPossible } = findRecursion(resolver);
    return { sites: sure, isPossible, restsOnNames: true };
  }
  const sites = wanted === "global" ? findGlobals(resolver) : plainSites(wanted, resolver, task);
  return { sites, isPossible: sites.length > 0, restsOnNames: wanted === "global" };
}

function plainSites(wanted: Construct, { outline }: Resolver, task: RulesTask): Site[] {
  // "A comprehension, and no loop" must be possible.
  const loops = [
    "for",
    "while",
    ...(task.requireConstructs.includes("comprehension") ? [] : ["comprehension"]),
  ];
  return outline.constructs
    .filter(
      ({ construct }) => construct === wanted || (wanted === "loop" && loops.includes(construct)),
    )
    .map(({ construct, at }) =>
      construct === "comprehension" && wanted === "loop"
        ? notAllowed(at, "uses a loop in a comprehension")
        : notAllowed(at, `uses ${constructNouns[wanted]}`),
    );
}
