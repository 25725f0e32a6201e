// A made-up catalog in the words of real searches.
import { seeded, shopperQueries, word as wordOfRank } from './prose.js';

const VOCABULARY = 20_000;
const COLOURS = 'Black White Grey Navy Red Green Oak Walnut Beige Gold'.split(' ');
const SIZES = ['S', 'M', 'L', 'XL'];
const HEADER =
  'Handle,Title,Body (HTML),Vendor,Type,Tags,Option1 Name,Option1 Value,Option2 Name,Option2 Value,' +
  'Variant Price,Variant Inventory Qty,Image Src';

/** Draws from a list so that the nth entry comes about 1/n as often as the first. */
const zipf = (list, random) => () => list[Math.floor((list.length + 1) ** random()) - 1];
const several = (count, draw) => Array.from({ length: count }, draw);

/** The real queries' words are the commonest, as in the shop that they were typed in. A tenth stay unknown. */
async function language(random) {
  const queries = await shopperQueries();
  const count = (counts, word) => counts.set(word, (counts.get(word) ?? 0) + 1);
  const byUse = (words) => [...words.reduce(count, new Map())].sort((a, b) => b[1] - a[1]);
  const commonest = (words) => byUse(words.filter((word) => /^[a-z]+$/.test(word))).map(([word]) => word);
  const invented = (length, first) => Array.from({ length }, (_, index) => wordOfRank(first + index));
  const known = commonest(queries.flatMap((query) => query.split(' '))).filter((_, rank) => rank < 100 || rank % 10);
  const word = zipf([...known, ...invented(VOCABULARY, 100)], random);
  const lastWords = commonest(queries.map((query) => query.split(' ').at(-1)));
  const noun = zipf([...lastWords, ...invented(300, 3 * VOCABULARY)], random);
  return { word, noun, brand: zipf(invented(500, 2 * VOCABULARY), random), queries };
}

export async function madeUpCatalog(count) {
  const random = seeded(count);
  const { word, noun, brand, queries } = await language(random);
  const products = Array.from({ length: count }, (_, number) => {
    const [type, price, firstColour] = [noun(), 5 + 2000 * random() ** 3, Math.floor(random() * COLOURS.length)];
    const variants = Array.from({ length: 1 + Math.floor(8 * random() ** 2) }, (_, at) => ({
      colour: COLOURS[(firstColour + (at >> 2)) % COLOURS.length],
      size: SIZES[at % 4],
      price: (price + at).toFixed(2),
      stock: Math.floor(random() * 8),
    }));
    const description = several(3, () => `${several(20, word).join(' ')}.`).join('\n');
    const title = `${several(4, word).join(' ')} ${type}`;
    return { id: `p${number}`, title, description, vendor: brand(), type, tags: several(4, word), variants };
  });
  return { products, queries };
}

/** A product needs only an id, a title and a description. */
export function shopifyCsv(products) {
  const quoted = (cell = '') => `"${String(cell).replaceAll('"', '""')}"`;
  const paragraph = (line) => `<p>${line.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`;
  const rows = products.flatMap(({ id, title, description, vendor, type, tags, variants = [{ price: 20, stock: 1 }] }) => {
    const head = [title, description.split('\n').map(paragraph).join(''), vendor, type, tags].map((cell) => quoted(cell));
    return variants.map(({ colour, size, price, stock }, at) => {
      const options = colour ? `Color,${colour},Size,${size}` : ',,,';
      return `${id},${at ? ',,,,' : head},${options},${price},${stock},https://photos.example/${id}.jpg`;
    });
  });
  return [HEADER, ...rows].join('\n');
}
