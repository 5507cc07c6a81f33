import Ajv from 'ajv'
import { readSample } from './samples'

/** The real gateway's OpenAPI document, and what is wrong with a value by one of its `content` entries. */
export function readOpenApi() {
  // OpenAPI's "nullable" is no JSON Schema, and the document lists shapes that overlap under oneOf.
  const document = JSON.parse(
    JSON.stringify(readSample('gateway/openapi.json')).replaceAll('"oneOf"', '"anyOf"'),
    (_, value) => {
      if (value?.nullable === undefined) return value
      const { nullable, ...schema } = value
      return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema
    },
  )
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false }).addSchema(
    { components: document.components },
    'api',
  )
  const faults = (content, value) => {
    const schema = content?.['application/json']?.schema
    return !schema ||
      value === undefined ||
      ajv.validate(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/')), value)
      ? []
      : [ajv.errorsText()]
  }
  return { document, faults }
}
