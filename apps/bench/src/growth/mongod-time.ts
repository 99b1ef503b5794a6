import { databaseOf, type Store } from '@mien/store';

/** The processor time that the database has used so far, in milliseconds. */
export async function mongodCpuMs({ connection }: Store): Promise<number> {
  const { extra_info: times } = await databaseOf(connection).admin().serverStatus();
  return (times.user_time_us + times.system_time_us) / 1000;
}
