import type { FleetReport, ServerSummary } from '../../model/fleet.js';
import type { Report } from '../../model/report.js';

export function formatHtml(_report: Report): string {
  throw new Error('not built');
}

export function formatFleetHtml(_fleet: FleetReport, _servers: ServerSummary[]): string {
  throw new Error('not built');
}
