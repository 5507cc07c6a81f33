// biome-ignore-all lint/style/useNodejsImportProtocol: these are the npm packages that stand in for Node's in a page
export { Buffer } from 'buffer'
export { default as process } from 'process'
