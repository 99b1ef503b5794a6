import type { Traits } from '@mien/curation';
import type { AgentEvent, ExperiencePackage, Standing } from '@mien/lens';
import type { mongo } from 'mongoose';
import { defineSchema, Json, requiredDate, requiredNumber, requiredText } from './define-schema';

export const PACKAGE_STATUSES = ['private', 'published', 'withdrawn', 'expired'] as const;

export type PackageStatus = (typeof PACKAGE_STATUSES)[number];

/** An experience package. Its lens has the same id. */
export interface PackageRow extends ExperiencePackage {
  _id: string;
  workspaceId: string;
  example: boolean;
  status: PackageStatus;
  createdAt: Date;
  /** The end users whose session it tells of. It is erased with the last of them. */
  userIds?: string[];
  /** The events of an example's scripted session. */
  recording?: AgentEvent[];

  // From the first publishing on:
  publishedAt?: Date;
  standing?: Standing;
  /** Follows from the standing; orders the showcase by weight. */
  fadesAt?: number;
  /** The showcase's revision when the package last entered or left it. */
  revision?: number;
  /** The showcase's count of uses when it was last used. */
  lastUse?: number;

  // Only while it is published:
  facets?: string[];
  traits?: Traits;
  expiresAt?: number;
  /** The summary's vector, as 32-bit floats, and the model that made it. */
  vector?: Buffer | mongo.Binary;
  embedder?: string;
}

export function packVector(vector: Float32Array): Buffer {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
}

export function unpackVector(packed: Buffer | mongo.Binary): Float32Array {
  // The copy is aligned, which a slice of a network buffer need not be.
  return new Float32Array(new Uint8Array(Buffer.isBuffer(packed) ? packed : packed.value()).buffer);
}

export const PARENT_ID = 'content.lens.origin.parent.id';

const whilePublished = { partialFilterExpression: { status: 'published' } };

export const packageSchema = defineSchema<PackageRow>('packages', {
  workspaceId: requiredText,
  example: Boolean,
  status: { ...requiredText, enum: PACKAGE_STATUSES },
  createdAt: requiredDate,
  tags: [String],
  flags: requiredNumber,
  summary: requiredText,
  content: Json,
  links: [String],
  userIds: { type: [String], default: undefined },
  recording: Json,
  publishedAt: Date,
  standing: Json,
  fadesAt: Number,
  revision: Number,
  lastUse: Number,
  facets: { type: [String], default: undefined },
  traits: Json,
  expiresAt: Number,
  vector: Buffer,
  embedder: String,
})
  .index({ workspaceId: 1, createdAt: -1, _id: -1 })
  .index(
    { workspaceId: 1, userIds: 1 },
    { partialFilterExpression: { userIds: { $exists: true } } },
  )
  .index({ fadesAt: -1, _id: -1 }, whilePublished)
  .index({ publishedAt: -1, _id: -1 }, whilePublished)
  .index({ facets: 1, fadesAt: -1, _id: -1 }, whilePublished)
  .index({ facets: 1, publishedAt: -1, _id: -1 }, whilePublished)
  .index({ expiresAt: 1 }, whilePublished)
  .index({ embedder: 1 }, whilePublished)
  .index(
    { [PARENT_ID]: 1, createdAt: -1, _id: -1 },
    { partialFilterExpression: { [PARENT_ID]: { $exists: true } } },
  )
  .index({ lastUse: 1 }, { sparse: true })
  .index({ revision: 1 }, { sparse: true });
