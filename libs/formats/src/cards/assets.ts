import { fromBase64, imageTypeOf, toBase64 } from './bytes';
import type { Asset, Bundle } from './card';
import { checkPath } from './charx';
import { CARD_LIMITS, checkCount } from './limits';

/** So the specification spells it. */
const EMBEDDED = 'embeded://';
export const IN_PNG = '__asset:';
/** For an icon in a PNG, the picture itself. */
export const DEFAULT_URI = 'ccdefault:';

const PACKED_PREFIX = /^(embedd?ed:\/\/|__asset:)/i;
const DATA_PREFIX = /^data:[^,]{0,200};base64,/i;

/** The path of an asset that is one of the card's own files. */
export function pathOf({ uri }: Asset): string | undefined {
  return uri.startsWith(EMBEDDED) ? uri.slice(EMBEDDED.length) : undefined;
}

export function dataUri(bytes: Uint8Array): string {
  const type = imageTypeOf(bytes);
  return `data:${type ? `image/${type}` : 'application/octet-stream'};base64,${toBase64(bytes)}`;
}

/** The icon called `main`, or else the first, of those that the card has as a raster image. */
export function avatarOf({ card, files }: Bundle): { asset: Asset; bytes: Uint8Array } | undefined {
  const icons = (card.assets ?? []).flatMap((asset) => {
    const bytes = asset.type === 'icon' ? files.get(pathOf(asset) ?? '') : undefined;
    return bytes && imageTypeOf(bytes) ? [{ asset, bytes }] : [];
  });
  return icons.find(({ asset }) => asset.name === 'main') ?? icons[0];
}

/** Adds a file where the specification would have it, and gives its URI. */
function embed(
  files: Bundle['files'],
  { type, ext }: Omit<Asset, 'uri'>,
  bytes: Uint8Array,
): string {
  const plain = (word: unknown, usual: string): string =>
    typeof word === 'string' && /^\w{1,20}$/.test(word) ? word : usual;
  const folder = `assets/${plain(type, 'other')}/${imageTypeOf(bytes) ? 'images' : 'other'}`;
  for (let number = files.size + 1; ; number++) {
    const path = `${folder}/${number}.${plain(ext, 'unknown')}`;
    if (files.has(path)) continue;
    files.set(path, bytes);
    return EMBEDDED + path;
  }
}

/** Makes a picture the avatar, in place of the one that the card has. */
export function withAvatar(bundle: Bundle, image: Uint8Array): Bundle {
  const assets = bundle.card.assets ?? [];
  const icons = assets.filter(({ type }) => type === 'icon');
  const replaced = avatarOf(bundle)?.asset ?? icons.find(({ uri }) => uri === DEFAULT_URI);
  const files = new Map(bundle.files);
  const unused = replaced && pathOf(replaced);
  if (unused && assets.filter((asset) => pathOf(asset) === unused).length === 1)
    files.delete(unused);

  const name = replaced?.name ?? (icons.some((icon) => icon.name === 'main') ? 'avatar' : 'main');
  const described = { ...replaced, type: 'icon', name, ext: imageTypeOf(image) ?? 'unknown' };
  const icon = { ...described, uri: embed(files, described, image) };
  const all = replaced ? assets.map((one) => (one === replaced ? icon : one)) : [icon, ...assets];
  return { card: { ...bundle.card, assets: all }, files };
}

/** Turns each asset that the file carries, however it does so, into an embedded one. */
export function gatherAssets(
  { card, files: packed }: Bundle,
  warn: (warning: string) => void,
): Bundle {
  checkCount('assets', card.assets?.length ?? 0, CARD_LIMITS.files);
  const files = new Map(packed);
  for (const path of files.keys()) checkPath(path);
  const missing: string[] = [];
  const assets = card.assets?.map((asset) => {
    const { uri, name } = asset;
    if (DATA_PREFIX.test(uri)) {
      const bytes = fromBase64(uri.replace(DATA_PREFIX, ''), `the asset "${name}"`);
      return { ...asset, uri: embed(files, asset, bytes) };
    }
    if (!PACKED_PREFIX.test(uri)) return asset;
    const path = uri.replace(PACKED_PREFIX, '');
    checkPath(path);
    if (!files.has(path)) missing.push(name);
    return { ...asset, uri: EMBEDDED + path };
  });
  if (missing.length > 0)
    warn(`The file lacks ${missing.length} of the assets that it names, such as "${missing[0]}".`);
  return { card: { ...card, assets }, files };
}
