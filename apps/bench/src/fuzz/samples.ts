// Small, sound files of each kind, to be damaged.

const AT = '2026-01-05T09:00:00Z';
const COMMAND =
  'cd src && FOO=1 grep -rn "a b" . | head -3; cat <<E > out.ts\nx\nE\nnpm test 2>&1 || echo $(pwd)';

export const SHELL = Buffer.from(COMMAND);

const claude = (type: string, content: unknown, more = {}): object => ({
  type,
  sessionId: 's',
  uuid: type,
  cwd: '/app',
  timestamp: AT,
  isSidechain: false,
  message: { role: type, model: 'm', content },
  ...more,
});

export const CLAUDE_CODE = [
  claude('user', 'Fix it'),
  claude('assistant', [
    { type: 'tool_use', id: 'a', name: 'Edit', input: { file_path: '/app/a.ts' } },
    { type: 'tool_use', id: 'b', name: 'Bash', input: { command: 'npm test' } },
  ]),
  claude(
    'user',
    [{ type: 'tool_result', tool_use_id: 'b', is_error: true, content: 'Exit code 1' }],
    { toolUseResult: { numFiles: 0 } },
  ),
];

export const CODEX = [
  { timestamp: AT, type: 'session_meta', payload: { id: 's', cwd: '/app' } },
  { timestamp: AT, type: 'event_msg', payload: { type: 'user_message', message: 'Fix it' } },
  {
    timestamp: AT,
    type: 'response_item',
    payload: {
      type: 'function_call',
      name: 'shell',
      call_id: 'a',
      arguments: '{"command":["bash","-lc","ls"]}',
    },
  },
  {
    timestamp: AT,
    type: 'response_item',
    payload: {
      type: 'function_call_output',
      call_id: 'a',
      output: '{"output":"","metadata":{"exit_code":1}}',
    },
  },
];

export const SWE_AGENT = [
  {
    trajectory: [
      {
        action: 'open a.py 3',
        observation: 'ok',
        execution_time: 0.5,
        state: '{"working_dir":"/app"}',
      },
      { action: 'submit', observation: '' },
    ],
    history: [{ role: 'user', content: 'ISSUE:\nFix it' }],
    info: { exit_status: 'submitted' },
  },
];

export const OPENHANDS = [
  {
    instance_id: 'a__b-1',
    history: [
      {
        id: 1,
        timestamp: '2026-01-05T09:00:00',
        source: 'user',
        action: 'message',
        args: { content: 'Fix it' },
      },
      {
        id: 2,
        timestamp: '2026-01-05T09:00:01',
        source: 'agent',
        action: 'run',
        args: { command: 'pytest' },
      },
      {
        id: 3,
        timestamp: '2026-01-05T09:00:02',
        source: 'agent',
        observation: 'run',
        cause: 2,
        content: '',
        extras: { metadata: { exit_code: 1 } },
      },
    ],
  },
];

export const HOOK_CALL = [
  {
    hook_event_name: 'PostToolUseFailure',
    session_id: 's',
    cwd: '/app',
    model: 'm',
    tool_name: 'Bash',
    tool_use_id: 'a',
    tool_input: { command: 'npm test' },
    error: 'Exit code 1',
  },
];

export const SCRIPT = Buffer.from(
  'Title: Tides\n\nEpisode 1: Low\nScene: A pier\n[Enter KEEPER]\nKEEPER (softly): Wait.\nPILOT: No. [Exit]\n\nEpisode 2\nKEEPER: So.\n',
);

export const CSV = Buffer.from(
  'Tides\nseason,episode,scene,speaker,text\n1,1,1,Keeper,"Wait, ""please""."\n1,1,2,Pilot,No.\n1,2,1,Keeper,So.\n',
);

export const STORY_LINES = [
  { episode: 1, scene: 1, speaker: 'Keeper', text: 'Wait.' },
  { episode: 1, scene: 2, speaker: 'Pilot', text: 'No.', present: ['Keeper'] },
];

const utterance = (id: string, speaker: string): object => ({
  id,
  conversation_id: 's01_e01_c01_u001',
  speaker,
  text: 'Wait.',
  'reply-to': null,
  timestamp: null,
  meta: { transcript_with_note: null },
});

export const CONVOKIT = [
  utterance('s01_e01_c01_u001', 'Keeper'),
  utterance('s01_e01_c01_u002', 'Pilot'),
];

export const TEI = Buffer.from(
  '<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Tides</title></titleStmt>' +
    '<listPerson><person xml:id="k" sex="FEMALE"><persName>Keeper</persName></person></listPerson></teiHeader><text><body>' +
    '<div type="act" n="1"><div type="scene" n="1"><stage type="entrance" who="#k">Enter</stage>' +
    '<sp who="#k"><speaker>K.</speaker><l>Wait &amp; see.</l></sp></div></div></body></text></TEI>',
);

export const MACROS = Buffer.from(
  '{{char}} and <USER>: {{random:a,b\\,c}} {{pick::x::y}} {{roll:2d6+1}} {{// no}} {{reverse:{{user}}}} {{hidden_key:k}}',
);

const ENTRY = {
  keys: ['tide', '/se+a/i'],
  secondary_keys: ['low'],
  selective: true,
  enabled: true,
  content: '@@depth 2\n{{char}} waits.',
  insertion_order: 1,
  extensions: { probability: 50 },
};

export const CARD = [
  {
    spec: 'chara_card_v3',
    data: {
      name: 'Keeper',
      description: 'Keeps a light.',
      first_mes: 'Wait.',
      alternate_greetings: ['So.'],
      tags: ['sea'],
      extensions: { other: { a: 1 } },
      assets: [{ type: 'icon', name: 'main', uri: 'ccdefault:', ext: 'png' }],
      character_book: { scan_depth: 2, recursive_scanning: true, entries: [ENTRY] },
    },
  },
];

export const LOREBOOK = [
  {
    entries: {
      0: {
        uid: 0,
        key: ['tide'],
        keysecondary: ['/lo+w/'],
        content: 'It turns.',
        order: 1,
        disable: false,
        selectiveLogic: 0,
      },
    },
  },
];

export const CHAT = [
  { user_name: 'unused', character_name: 'unused', chat_metadata: {} },
  { name: 'Pilot', is_user: true, send_date: '2024-07-12@01h31m37s123ms', mes: 'Hello.' },
  {
    name: 'Keeper',
    is_user: false,
    send_date: 1720748000000,
    mes: 'Wait.',
    swipes: ['So.', 'Wait.'],
    swipe_id: 1,
  },
];

export const ELIZA = [
  {
    name: 'Keeper',
    bio: ['Keeps a light.'],
    lore: ['Old.'],
    style: { all: ['terse'] },
    messageExamples: [[{ name: 'Keeper', content: { text: 'Wait.' } }]],
  },
];

export const LETTA = [
  {
    agents: [
      {
        name: 'Keeper',
        block_ids: ['b'],
        messages: [
          { role: 'user', created_at: AT, content: [{ type: 'text', text: 'Hello.' }] },
          { role: 'assistant', content: 'Wait.' },
        ],
      },
    ],
    blocks: [{ id: 'b', label: 'persona', value: 'Keeps a light.' }],
  },
];

export const SCENARIOS = [
  {
    format: 'mien-scenarios',
    formatVersion: 1,
    scenarios: [
      {
        name: 'a',
        events: ['5s edit a.ts', { repeat: 2, lines: ['verify failed'] }],
        expect: ['flow_active'],
      },
    ],
  },
];

export const SESSION_SCRIPT = [
  {
    about: 'A fix.',
    profile: 'coding',
    workContext: { techStack: ['sql'], domain: [] },
    events: ['0s prompt', { repeat: 2, lines: ['20s edit a.sql', 'verify failed'] }],
  },
];

export const PERSONALITY = [
  {
    attachmentStyle: 'anxious',
    dials: [{ dial: 'humor', value: 0.2 }],
    beliefs: [{ name: 'worth', statement: 'I matter.', value: 0.3 }],
    knowledge: [{ name: 'tide', fact: 'It turns at six.', status: 'unaware' }],
  },
];

/** One transparent pixel. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=',
  'base64',
);
