import { create, type DescMessage, fromBinary, toBinary } from '@bufbuild/protobuf'
import { MessageTypeSchema } from '@trezor/protobuf/lib/definitions/messages_pb.js'
import { file_messages_common } from '@trezor/protobuf/lib/definitions/messages-common_pb.js'
import { file_messages_ethereum } from '@trezor/protobuf/lib/definitions/messages-ethereum_pb.js'
import { file_messages_ethereum_eip712 } from '@trezor/protobuf/lib/definitions/messages-ethereum-eip712_pb.js'
import { file_messages_management } from '@trezor/protobuf/lib/definitions/messages-management_pb.js'

/** A protobuf message under its name in Trezor's definitions, with its fields in camel case. */
export type Message = { name: string; fields: Record<string, unknown> }

export type Packet = { type: number; payload: Uint8Array }

const files = [
  file_messages_common,
  file_messages_management,
  file_messages_ethereum,
  file_messages_ethereum_eip712,
]

const known: { type: number; schema: DescMessage }[] = MessageTypeSchema.values.flatMap(({ name, number }) =>
  files
    .flatMap(({ messages }) => messages)
    .filter((schema) => `MessageType_${schema.name}` === name)
    .map((schema) => ({ type: number, schema })),
)

export function encodeMessage({ name, fields }: Message): Packet {
  const found = known.find(({ schema }) => schema.name === name)
  if (!found) throw new Error(`Trezor's definitions have no message ${name}.`)
  return { type: found.type, payload: toBinary(found.schema, create(found.schema, fields)) }
}

export function decodeMessage({ type, payload }: Packet): Message {
  const schema = known.find((each) => each.type === type)?.schema
  return schema
    ? { name: schema.name, fields: fromBinary(schema, payload) }
    : { name: `message ${type}`, fields: {} }
}
