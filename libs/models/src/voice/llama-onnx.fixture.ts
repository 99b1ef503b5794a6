// Turns the safetensors of a Llama model into an ONNX file with 4-bit weights.
import { attributesOf, ELEMENTS, encodeModel } from '../reranker/onnx-file';

const {
  Float32Array: FLOAT,
  Uint8Array: UINT8,
  Int32Array: INT32,
  BigInt64Array: INT64,
} = ELEMENTS;

const BLOCK = 32;
const CONTRIBUTED = 'com.microsoft';

/** Reads tensors in bfloat16, which is the upper half of a float32. */
function tensorsOf(file: Buffer) {
  const start = 8 + Number(file.readBigUInt64LE());
  const header = JSON.parse(file.toString('utf8', 8, start));
  return (name: string) => {
    const { shape, data_offsets: offsets } = header[`model.${name}.weight`];
    const halves = new Uint16Array(
      file.buffer,
      file.byteOffset + start + offsets[0],
      (offsets[1] - offsets[0]) / 2,
    );
    const words = new Uint32Array(halves);
    for (let index = 0; index < words.length; index++) words[index]! <<= 16;
    return { shape: shape as number[], values: new Float32Array(words.buffer) };
  };
}

/** Two values to a byte, around 8, with a scale for each block. Globals are slow under Jest. */
function quantize(values: Float32Array) {
  const packed = new Uint8Array(values.length / 2);
  const scales = new Float32Array(values.length / BLOCK);
  for (let block = 0; block < scales.length; block++) {
    const end = (block + 1) * BLOCK;
    let extreme = 1e-12;
    for (let at = end - BLOCK; at < end; at++) {
      if (values[at]! * values[at]! > extreme * extreme) extreme = values[at]!;
    }
    const scale = (scales[block] = extreme / -8);
    for (let at = end - BLOCK; at < end; at++) {
      const level = (values[at]! / scale + 8.5) | 0;
      packed[at >> 1]! |= (level > 15 ? 15 : level) << (4 * (at & 1));
    }
  }
  return { packed, scales };
}

export function llamaAsOnnx(config: any, safetensors: Buffer): Uint8Array {
  const { num_attention_heads: heads, num_key_value_heads: keyHeads } = config;
  const headSize = config.hidden_size / heads;
  const tensor = tensorsOf(safetensors);
  const declare = (name: string, element: number, shape: (string | number)[]) => {
    const dimensions = shape.map((size) => (typeof size === 'string' ? { name: size } : { size }));
    return { name, type: { tensor: { element, shape: { dimensions } } } };
  };
  const graph = {
    name: 'llama',
    nodes: [] as object[],
    constants: [] as object[],
    inputs: [
      declare('input_ids', INT64, ['batch_size', 'new']),
      declare('attention_mask', INT64, ['batch_size', 'total']),
    ],
    outputs: [declare('logits', FLOAT, ['batch_size', 'new', config.vocab_size])],
  };

  function constant(type: number, shape: number[], data: ArrayBufferView) {
    const name = `constant${graph.constants.length}`;
    graph.constants.push({ name, type, shape, data: Buffer.from(data.buffer) });
    return name;
  }
  function node(
    type: string,
    input: string[],
    attributes = {},
    output = [`node${graph.nodes.length}`],
  ) {
    const [operator, domain] = type.split('@');
    graph.nodes.push({
      operator,
      domain,
      inputs: input,
      outputs: output,
      attributes: attributesOf(attributes),
    });
    return output[0]!;
  }
  function whole(name: string) {
    const { shape, values } = tensor(name);
    return constant(FLOAT, shape, values);
  }
  function project(input: string, name: string) {
    const { shape, values } = tensor(name);
    const [N, K] = shape as [number, number];
    const { packed, scales } = quantize(values);
    const weights = [
      constant(UINT8, [N, K / BLOCK, BLOCK / 2], packed),
      constant(FLOAT, [scales.length], scales),
    ];
    const attributes = { N, K, bits: 4, block_size: BLOCK, accuracy_level: 4 };
    return node(`MatMulNBits@${CONTRIBUTED}`, [input, ...weights], attributes);
  }
  const normalize = (input: string, name: string) =>
    node('SimplifiedLayerNormalization', [input, whole(name)], { epsilon: config.rms_norm_eps });

  const [positions, pairs] = [config.max_position_embeddings, headSize / 2];
  const angles = new Float32Array(positions * pairs).map(
    (_, at) => ((at / pairs) | 0) * config.rope_theta ** (-(at % pairs) / pairs),
  );
  const rotations = [Math.cos, Math.sin].map((turn) =>
    constant(FLOAT, [positions, pairs], angles.map(turn)),
  );
  const total = node('Cast', [node('Shape', ['attention_mask'], { start: 1 })], { to: INT32 });
  const last = node('Sub', [total, constant(INT32, [1], Int32Array.of(1))]);

  let state = node('Gather', [whole('embed_tokens'), 'input_ids']);
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `layers.${index}`;
    const past = ['key', 'value'].map((part) => `past_key_values.${index}.${part}`);
    const present = ['key', 'value'].map((part) => `present.${index}.${part}`);
    graph.inputs.push(
      ...past.map((name) => declare(name, FLOAT, ['batch_size', keyHeads, 'past', headSize])),
    );
    graph.outputs.push(
      ...present.map((name) => declare(name, FLOAT, ['batch_size', keyHeads, 'total', headSize])),
    );

    const seen = normalize(state, `${layer}.input_layernorm`);
    const projections = [...'qkv'].map((part) => project(seen, `${layer}.self_attn.${part}_proj`));
    const attended = node(
      `GroupQueryAttention@${CONTRIBUTED}`,
      [...projections, ...past, last, node('Squeeze', [total]), ...rotations],
      { num_heads: heads, kv_num_heads: keyHeads, do_rotary: 1 },
      [`${layer}.attended`, ...present],
    );
    state = node('Add', [state, project(attended, `${layer}.self_attn.o_proj`)]);

    const mixed = normalize(state, `${layer}.post_attention_layernorm`);
    const gate = project(mixed, `${layer}.mlp.gate_proj`);
    const opened = node('Mul', [gate, node('Sigmoid', [gate])]);
    const hidden = node('Mul', [opened, project(mixed, `${layer}.mlp.up_proj`)]);
    state = node('Add', [state, project(hidden, `${layer}.mlp.down_proj`)]);
  }
  node('Identity', [project(normalize(state, 'norm'), 'embed_tokens')], {}, ['logits']);
  return encodeModel(graph);
}
