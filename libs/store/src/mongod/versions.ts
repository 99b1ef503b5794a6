/** The oldest release series that Mien runs on. */
export const OLDEST_SERIES = '7.0';
/** What Mien installs. conda-forge gives the newest patch of the series instead of this one. */
export const INSTALLED_VERSION = '8.0.23';
export const INSTALLED_SERIES = seriesOf(INSTALLED_VERSION);

/** `8.0` of `8.0.23`. Releases of one series share their data format. */
function seriesOf(version: string): string {
  return version.split('.', 2).join('.');
}

export function isOlder(version: string, other: string): boolean {
  return seriesOf(version).localeCompare(seriesOf(other), 'en', { numeric: true }) < 0;
}

/** mongod opens no data newer than itself, and none older than the last x.0 series before it. */
export function canOpen(version: string, dataSeries: string): boolean {
  const [major = 0, minor = 0] = seriesOf(version).split('.').map(Number);
  const oldest = `${minor === 0 ? major - 1 : major}.0`;
  return !isOlder(version, dataSeries) && !isOlder(dataSeries, oldest);
}
