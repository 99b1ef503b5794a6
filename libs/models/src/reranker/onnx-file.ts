import protobuf from 'protobufjs';

/** The part of onnx.proto that a plain graph needs, with its field numbers. */
const SCHEMA = `
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float f = 2; optional int64 i = 3; optional int32 type = 20;
  }
  message Tensor {
    repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
  }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dimensions = 1; }
  message Dimension { optional int64 size = 1; optional string name = 2; }
`;

export const ELEMENTS = {
  Float32Array: 1,
  Uint8Array: 2,
  Int8Array: 3,
  Int32Array: 6,
  BigInt64Array: 7,
};
const ATTRIBUTES = { float: 1, integer: 2 };
const OPERATOR_SETS = [
  { domain: '', version: 17 },
  { domain: 'com.microsoft', version: 1 },
];

type Values = Float32Array | Int8Array | BigInt64Array;

/** Each call returns the name of the value that it adds. */
export interface OnnxGraph {
  /** An input of 64-bit integers. */
  input(name: string): string;
  constant(values: Values, shape: number[]): string;
  /** `com.microsoft:Name` is an operator of ONNX Runtime's own. An empty input is left out. */
  apply(operator: string, inputs: string[], attributes?: Record<string, number>): string;
  /** The file of a model whose one output, of floats, is `value`. */
  encode(outputName: string, value: string): Uint8Array;
}

export function attributesOf(settings: Record<string, number>): object[] {
  return Object.entries(settings).map(([name, value]) =>
    Number.isInteger(value)
      ? { name, i: value, type: ATTRIBUTES.integer }
      : { name, f: value, type: ATTRIBUTES.float },
  );
}

/** The file of a model, from a `Graph` of the schema above. */
export function encodeModel(graph: object): Uint8Array {
  const model = { irVersion: 8, operatorSets: OPERATOR_SETS, graph };
  return protobuf.parse(SCHEMA).root.lookupType('Model').encode(model).finish();
}

export function createOnnxGraph(): OnnxGraph {
  const inputs: object[] = [];
  const constants: object[] = [];
  const nodes: object[] = [];
  const declare = (name: string, element: number): object => ({
    name,
    type: { tensor: { element } },
  });

  return {
    input(name) {
      inputs.push(declare(name, ELEMENTS.BigInt64Array));
      return name;
    },
    constant(values, shape) {
      const name = `constant${constants.length}`;
      const data = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
      constants.push({ name, shape, data, type: ELEMENTS[values[Symbol.toStringTag]] });
      return name;
    },
    apply(qualified, operands, settings = {}) {
      const output = `value${nodes.length}`;
      const [operator, domain] = qualified.split(':').reverse();
      const attributes = attributesOf(settings);
      nodes.push({ operator, domain, attributes, inputs: operands, outputs: [output] });
      return output;
    },
    encode(outputName, value) {
      return encodeModel({
        name: 'model',
        inputs,
        constants,
        nodes: [...nodes, { operator: 'Identity', inputs: [value], outputs: [outputName] }],
        outputs: [declare(outputName, ELEMENTS.Float32Array)],
      });
    },
  };
}
