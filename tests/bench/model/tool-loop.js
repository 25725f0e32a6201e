// The backend of docs/examples/ai-sdk, with a search that takes words. It searches Aisle's catalog, so both show the same.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { convertToModelMessages, jsonSchema, stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';

const schema = (name) => jsonSchema(JSON.parse(readFileSync(new URL(`../../../docs/schemas/${name}.input.json`, import.meta.url))));

/** `api` is Aisle's admin API. */
export async function toolLoop(modelUrl, api) {
  const model = createOpenAICompatible({ name: 'scripted', baseURL: modelUrl })('scripted');
  const found = new Map();
  const tools = {
    search_products: tool({
      description: "Search the shop's catalog.",
      inputSchema: z.object({ query: z.string() }),
      async execute({ query }) {
        const { products } = await api('GET', `catalog/products?${new URLSearchParams({ query, limit: 6, in_stock: true })}`);
        products.forEach(({ product, variant_id }) => found.set(product.id, { product, variant_id }));
        return products.map(({ product }) => ({ product_id: product.id, title: product.title }));
      },
    }),
    product_carousel: tool({
      description: 'Show the shopper a row of products.',
      inputSchema: z.object({ items: z.array(z.object({ product_id: z.string(), pitch: z.string() })) }),
      execute: ({ items }) => ({ items: items.map(({ product_id, pitch }) => ({ ...found.get(product_id), pitch })) }),
    }),
    clarifying_questions: tool({ description: 'Ask the shopper questions.', inputSchema: schema('clarifying_questions') }),
    update_cart: tool({ description: "Add to the shopper's cart.", inputSchema: schema('update_cart') }),
  };
  const server = createServer(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (request.method !== 'POST') return response.writeHead(204, { 'access-control-max-age': 7200 }).end();
    const convertDataPart = ({ type, data }) => ({ type: 'text', text: `[${type.slice(5)}] ${JSON.stringify(data)}` });
    streamText({
      model,
      tools,
      system: 'You help shoppers choose. Ask when a need is unclear, and show products as a carousel.',
      messages: await convertToModelMessages((await json(request)).messages, { convertDataPart }),
      stopWhen: stepCountIs(5),
    }).pipeUIMessageStreamToResponse(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/chat`, stop: () => server.close().closeAllConnections() };
}
