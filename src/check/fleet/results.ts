import type { FleetReport, ServerStream } from '../../model/fleet.js';
import type { ServerReport } from '../../model/report.js';
import { redact } from '../redact.js';
import type { ShardStore } from './store.js';

/** The saved results in the list's order. Each pass over `servers` reads them from disk again. */
export interface Results extends ServerStream {
  shard: FleetReport['shard'];
  isStrict: boolean;
  at(index: number): ServerReport;
}

/** From one shard, or from all those of a run. */
export function resultsOf(stores: ShardStore[], { redacts = false } = {}): Results {
  const { tool, shard, options } = (stores[0] as ShardStore).run;
  const places = stores
    .flatMap((store) => store.run.slots.map((slot) => ({ store, slot })))
    .sort((a, b) => a.slot.position - b.slot.position);

  function at(index: number): ServerReport {
    const { store, slot } = places[index] as (typeof places)[number];
    return redacts ? redact(store.read(slot), slot.position) : store.read(slot);
  }

  return {
    tool,
    shard: stores.length < shard.count ? shard : null,
    isStrict: options.strict === true,
    at,
    servers: {
      *[Symbol.iterator]() {
        for (const index of places.keys()) yield at(index);
      },
    },
  };
}
