import { Upload } from 'lucide-react';
import { useContext, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useData } from '../data/use-data';
import { ONE_PACKAGE, PackageLink, Standing } from '../packages/package-card';
import { PublishButton } from '../packages/publish-dialog';
import { Button } from '../ui/button';
import { Facts, PageHeading, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { ImportsContext } from './imports';
import './imports.css';
import type { Outcome } from './outcome';

const STATUSES = { imported: 'Imported', unchanged: 'Already here', skipped: 'Skipped' };

const KINDS = {
  'Agent logs':
    'Claude Code, Codex, SWE-agent and OpenHands. A session that went well gives a lens.',
  Packages: 'As Mien exports them, and emotion profiles.',
  Characters:
    'Cards as PNG, JSON or CHARX, elizaOS and Letta files, and SillyTavern chats. Drop a lorebook on its character’s page.',
  Stories:
    'Scripts with lines such as “NAME: words”, CSV, JSON Lines, ConvoKit and TEI. Files that come together are one series.',
  Exports:
    'A workspace as Settings or “mien export” saved it. What is here already stays as it is.',
};

function GivenPackage({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useData(ONE_PACKAGE, { id })}>
      {({ package: item }) =>
        item && (
          <div className="row">
            <div className="grow">
              <PackageLink of={item} />
            </div>
            <Standing of={item} />
            {item.status !== 'PUBLISHED' && <PublishButton of={item} />}
          </div>
        )
      }
    </Loaded>
  );
}

function OutcomeView({ outcome }: { outcome: Outcome }): ReactNode {
  const { status, detail, progress, href, packageId, notices } = outcome;
  if (status === 'working') return <progress aria-label={detail} value={progress} />;
  if (status === 'failed') return <p className="notice bad">{detail}</p>;
  return (
    <>
      <p>
        <span className="tag">{STATUSES[status]}</span> {detail}{' '}
        {href && <Link href={href}>Open it</Link>}
      </p>
      {notices?.map((notice, index) => (
        <p key={index} className="hint">
          {notice}
        </p>
      ))}
      {packageId && <GivenPackage id={packageId} />}
    </>
  );
}

export default function ImportPage(): ReactNode {
  const { files, start } = useContext(ImportsContext);
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <div className="page narrow">
      <PageHeading
        title="Import"
        lede="A log is read here in your browser. Its prompts, commands and outputs are never sent, and nothing is published until you say so."
      />
      <div className="drop-zone">
        <p className="voice">Drop files here, or on any page</p>
        <Button look="primary" icon={Upload} writes onClick={() => chooser.current?.click()}>
          Choose files
        </Button>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            if (target.files?.length) start([...target.files]);
            target.value = '';
          }}
        />
      </div>
      <div aria-live="polite" className="stack imported">
        {files.map(({ id, file, outcomes }) => (
          <section key={id} className="panel tight" aria-label={file}>
            <h2 className="caption clamp">{file}</h2>
            {outcomes.map((outcome, index) => (
              <OutcomeView key={index} outcome={outcome} />
            ))}
          </section>
        ))}
      </div>
      <Panel title="What Mien reads">
        <Facts facts={KINDS} />
      </Panel>
    </div>
  );
}
