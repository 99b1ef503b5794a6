import { useQueryClient } from '@tanstack/react-query';
import { createContext, useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useLocation, useRoute } from 'wouter';
import { useSession } from '../access/session';
import { WEB_USER } from '../characters/talk-button';
import { SERVER_URL } from '../server-url';
import { toast } from '../shell/toasts';
import type { Job, Outcome, Report } from './outcome';

/** Set by the build. */
declare const READER_SCRIPT: string;

export interface Imports {
  /** Newest first. */
  files: { id: string; file: string; outcomes: Outcome[] }[];
  start(files: File[]): void;
}

export const ImportsContext = createContext<Imports>({ files: [], start: () => undefined });

/** Whether files are being dragged over the window. */
function useDrop(onDrop: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const take = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent): void {
      // A form's own field takes its file. Importing would leave the page, and lose what is typed.
      const isForField = event.target instanceof HTMLInputElement && event.target.type === 'file';
      if (isForField || !event.dataTransfer?.types.includes('Files')) return setOver(false);
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') take([...event.dataTransfer.files]);
    }
    for (const name of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(name, follow, listening);
    return () => listening.abort();
  }, []);
  return isOver;
}

/** Takes files that are dropped on any page. A worker reads them, also while other pages are open. */
export function ImportsProvider({ children }: { children: ReactNode }): ReactNode {
  const { key } = useSession().client;
  const cache = useQueryClient();
  const [path, navigate] = useLocation();
  const [, character] = useRoute('/characters/:id');
  const [files, setFiles] = useState<Imports['files']>([]);
  const workers = useRef<Worker[]>([]);
  useEffect(() => () => workers.current.forEach((worker) => worker.terminate()), []);

  function start(given: File[]): void {
    const worker = new Worker(`${SERVER_URL}assets/${READER_SCRIPT}`, { type: 'module' });
    const batch = workers.current.push(worker);
    worker.onerror = () =>
      toast('The files could not be read. Reload the page and try again.', 'bad');
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (!data) {
        worker.terminate();
        return void cache.invalidateQueries();
      }
      const row = { ...data, id: `${batch} ${data.position}` };
      setFiles((all) =>
        all.some(({ id }) => id === row.id)
          ? all.map((one) => (one.id === row.id ? row : one))
          : [row, ...all],
      );
    };
    const job: Job = {
      url: SERVER_URL,
      key,
      files: given,
      userId: WEB_USER,
      characterId: character?.id === 'new' ? undefined : character?.id,
    };
    worker.postMessage(job);
    if (path !== '/import') navigate('/import');
  }

  const isOver = useDrop(start);
  return (
    <ImportsContext value={{ files, start }}>
      {children}
      {isOver && <div className="drop-veil">Drop to import</div>}
    </ImportsContext>
  );
}
