import { graphql } from '@mien/client';
import { hasHnsw } from '@mien/search';
import { readSettings, type Settings } from '@mien/settings';
import { connect as connectToDatabase, locateMongod } from '@mien/store';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { connect, serverUrl } from '../connect';
import { call } from '../http';
import { isExpected, type Report } from '../report';
import { checkAnalysisModel, checkEmbedder, checkVoice, type Finding } from '../model-findings';
import { table } from '../table';

const VIEWER = graphql(`
  query {
    viewer {
      role
      workspace {
        name
      }
    }
    models {
      voice
      analysisModel
    }
  }
`);

function checkNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const supported = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
  return supported
    ? ['ok', process.version]
    : ['problem', `${process.version} is too old. Get 20.19, 22.12 or later from nodejs.org.`];
}

function checkFolder(path: string, setting: string): Finding {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    if (statSync(nearest).isDirectory()) return ['ok', path];
  } catch {
    // Reported below.
  }
  return ['problem', `${path} is not a folder that you can write to. Set ${setting} to one.`];
}

async function checkDatabase({ MONGODB_URI, MIEN_CACHE }: Settings): Promise<Finding> {
  if (MONGODB_URI) {
    await (await connectToDatabase(MONGODB_URI)).destroy();
    return ['ok', 'MONGODB_URI answers, and has transactions.'];
  }
  const { found, summary, passedOver } = await locateMongod(MIEN_CACHE);
  const others = passedOver.map(({ path, reason }) => ` Passed over ${path}: ${reason}.`);
  return [found ? 'ok' : 'note', summary + others.join('')];
}

async function checkServer(settings: Settings): Promise<Finding> {
  const url = serverUrl(settings);
  const answers = await call(new URL('/healthz', url).href, {
    signal: AbortSignal.timeout(5000),
  }).then(
    (response) => response.resume().statusCode === 200,
    () => false,
  );
  if (!answers)
    return [
      settings.MIEN_URL ? 'problem' : 'note',
      `None answers at ${url}. "mien serve" starts one.`,
    ];
  const { viewer, models } = await connect(settings).request(VIEWER, {});
  const access = `${url}, as ${viewer.role.toLowerCase()} of "${viewer.workspace.name}"`;
  const analysis = models.analysisModel ? 'an analysis model' : 'no analysis model';
  return [
    'ok',
    `${access}. It runs with the voice ${models.voice} and ${analysis}; the rows above are for a server that is started here.`,
  ];
}

export async function doctor(): Promise<Report> {
  const settings = readSettings();
  const examinations: Record<string, () => Finding | Promise<Finding>> = {
    node: checkNode,
    'data folder': () => checkFolder(settings.MIEN_HOME, 'MIEN_HOME'),
    'cache folder': () => checkFolder(settings.MIEN_CACHE, 'MIEN_CACHE'),
    database: () => checkDatabase(settings),
    'embedding model': () => checkEmbedder(settings),
    voice: () => checkVoice(settings),
    'analysis model': () => checkAnalysisModel(settings),
    'vector graph': async () =>
      (await hasHnsw())
        ? ['ok', 'hnswlib-node is built.']
        : [
            'note',
            'hnswlib-node is not built, so search scans every vector, which is slower for large showcases. Install a C++ compiler, make and Python, then install Mien again ("npm ci" in a clone).',
          ],
    server: () => checkServer(settings),
  };

  const checks = await Promise.all(
    Object.entries(examinations).map(async ([name, examine]) => {
      try {
        const [status, detail] = await examine();
        return { name, status, detail };
      } catch (error) {
        if (!isExpected(error)) throw error;
        return { name, status: 'problem', detail: error.message };
      }
    }),
  );
  const failed = checks.some(({ status }) => status === 'problem');
  const text = table(checks, {
    check: ({ name }) => name,
    status: ({ status }) => status,
    detail: ({ detail }) => detail,
  });
  return { json: { ok: !failed, checks }, text, failed };
}
