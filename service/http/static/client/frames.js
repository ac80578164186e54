// Server-sent events, read with fetch: an EventSource cannot send the Authorization header.

/** Yield the frames of each chunk as `{ event, data }`. A heartbeat gives an empty list. */
export async function* framesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop();
    yield blocks.map(fieldsOf).filter((frame) => frame.data);
  }
}

function fieldsOf(block) {
  const lines = block.split("\n");
  const value = (name) => lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
  const data = value("data");
  return { event: value("event"), data: data && JSON.parse(data) };
}
