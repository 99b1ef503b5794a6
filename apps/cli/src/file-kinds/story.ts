import { graphql, type Client } from '@mien/client';
import { countStory, NoScriptFault, storyFileText, type ReadStory } from '@mien/formats';
import type { FileSample } from '../read-file';
import type { Report } from '../report';
import { readStoryAt } from '../story-files';
import type { Imported } from './file-kind';
import { unknownKind } from './file-kinds';

const IMPORT_STORY = graphql(`
  mutation ($files: [StoryFileInput!]!) {
    importStory(files: $files) {
      alreadyImported
      story {
        id
      }
    }
  }
`);

const SPEAKERS_SHOWN = 12;

/** Text of no other kind comes here, so what is no script either is unknown. */
function readSampled({ path }: FileSample): Promise<ReadStory> {
  return readStoryAt([path]).catch((error: unknown) => {
    throw error instanceof NoScriptFault
      ? unknownKind(path, 'no speakers were found in this text')
      : error;
  });
}

export async function inspect(sample: FileSample): Promise<Report> {
  const { story, format, notices } = await readSampled(sample);
  const counts = countStory(story);
  const speeches = new Map(story.speakers.map(({ key }) => [key, 0]));
  for (const { lines } of story.episodes.flatMap(({ scenes }) => scenes))
    for (const key of lines.flatMap(({ speakers }) => speakers))
      speeches.set(key, (speeches.get(key) ?? 0) + 1);
  const speakers = story.speakers
    .map(({ key, name, aliases }) => ({ name, aliases, utterances: speeches.get(key) ?? 0 }))
    .sort((one, other) => other.utterances - one.utterances);
  const main = speakers
    .slice(0, SPEAKERS_SHOWN)
    .map(({ name, utterances }) => `${name} (${utterances})`);
  const others = speakers.length - main.length;
  return {
    json: { kind: 'story', format, title: story.title, ...counts, speakers, notices },
    text: [
      `Story     ${story.title} (${format})`,
      `Episodes  ${counts.episodes}`,
      `Scenes    ${counts.scenes}`,
      `Speeches  ${counts.utterances}`,
      `Speakers  ${main.join(', ')}${others > 0 ? ` and ${others} more` : ''}`,
    ].join('\n'),
  };
}

/** What was read is sent, which for TEI and ConvoKit is far less than their files. */
export async function sendStory(client: Client, { story }: ReadStory): Promise<Imported> {
  const files = [{ name: story.title, text: storyFileText(story) }];
  const { alreadyImported, story: stored } = (await client.request(IMPORT_STORY, { files }))
    .importStory;
  const counts = countStory(story);
  return {
    status: alreadyImported ? 'unchanged' : 'imported',
    kind: 'story',
    id: stored.id,
    storyId: stored.id,
    ...counts,
    detail: `${story.title}: episodes ${counts.episodes}, scenes ${counts.scenes}, speeches ${counts.utterances}`,
  };
}

export async function* importFile(client: Client, sample: FileSample): AsyncGenerator<Imported> {
  yield sendStory(client, await readSampled(sample));
}
