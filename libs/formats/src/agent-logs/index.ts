export { claudeCodeEvent } from './claude-code-call';
export * from './import-input';
export { reportNameOf } from './outcome';
export { isOutcomeReport } from './outcome-report';
export { NoLogFault, readAgentLog, type AgentLog } from './read-agent-log';
export type { RecordedSession } from './recording';
export { busiestModel } from './busiest-model';
export * from './claude-code-live';
export { projectFolder, projectName } from './project';
