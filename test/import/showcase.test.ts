import { expect, test } from "vitest";
import { badInput, IN_EUROS, openShop } from "./support.ts";

const site = "https://shop.example";
const CDN = "https://cdn.example";
const showcaseOf = ({ sku, categories, image, url }) => [sku, categories?.join("/"), image, url];

const CATALOGUES = [
  `Handle,Title,Product Category,Type,Tags,Gift Card,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src,Variant Image
tee,Tee,Apparel > Tops,Tops,"linen, summer",false,Size,S,A1,20,${CDN}/tee.jpg,
tee,,,,,,,M,A2,20,${CDN}/back.jpg,${CDN}/m.jpg
card,Card,,,,true,Title,Default Title,A3,25,,
`,
  `ID,Type,SKU,Name,Published,Regular price,Categories,Tags,Images,Parent
8,variation,B1,Cap - Red,1,9,,,,id:7
7,variable,,Cap,1,,"Clothing > Hats, Bits\\, bobs &amp; more",wool,"${CDN}/w_9,h_9/cap.jpg, ${CDN}/2.jpg",
`,
  `sku,store_view_code,product_type,name,price,categories,base_image,url_key,configurable_variations
C1,,simple,Bag S,30,,no_selection,bag-s,
C,,configurable,Bag,,"Default Category/Gear/Bags,Default Category",/b/a/bag.jpg,bag,"sku=C1,size=S"
`,
  `Product ID;Active (0/1);Name *;Categories (x,y,z...);Price tax included;Reference #;Image URLs (x,y,z...)
31;1;Poivre;2,Épices;6.00;D1;${CDN}/p.jpg,${CDN}/q.jpg
`,
  `Token,Item Name,Variation Name,SKU,Categories,Permalink,Price
K7,Honey,Regular,E1,Pantry,https://honey.example/p/7,6.50
`,
  `sku,name,price,parent,type,Catégorie,Image,Lien,Image
F,Mug,5,,variable,Cuisine,/img/mug.jpg,/mug,
F1,Mug bleu,5,F,variation,,#VALUE!,,
F2,Bol,5,,Vaisselle,Cuisine,javascript:alert(1),https://me:secret@shop.example/bol,
`,
];

test("every catalogue gives categories, a picture and a page, which variants inherit", async () => {
  const shop = await openShop();
  const warnings = [];
  for (const text of CATALOGUES) warnings.push(...(await shop.load(text, { ...IN_EUROS, site })).warnings);
  expect((await shop.exported()).products.map(showcaseOf)).toEqual([
    ["A1", "Apparel/Tops/linen/summer", `${CDN}/tee.jpg`, `${site}/products/tee`],
    ["A2", "Apparel/Tops/linen/summer", `${CDN}/m.jpg`, `${site}/products/tee`],
    ["A3", "gift card", undefined, `${site}/products/card`],
    ["B1", "Clothing/Hats/Bits, bobs & more/wool", `${CDN}/w_9,h_9/cap.jpg`, `${site}/?p=7`],
    ["C1", "Gear/Bags", `${site}/media/catalog/product/b/a/bag.jpg`, `${site}/bag.html`],
    ["D1", "Épices", `${CDN}/p.jpg`, `${site}/index.php?controller=product&id_product=31`],
    ["E1", "Pantry", undefined, "https://honey.example/p/7"],
    ["F1", "Cuisine", `${site}/img/mug.jpg`, `${site}/mug`],
    ["F2", "Cuisine/Vaisselle", undefined, undefined],
  ]);
  expect(warnings.filter((warning) => warning.includes("(F2)"))).toHaveLength(2);

  // Neither a file without those columns, nor one without the site, takes anything away.
  const text = await shop.text();
  for (const again of [...CATALOGUES, "sku,price,type\nA1,20,simple\n", text]) await shop.load(again);
  expect(await shop.text()).toBe(text);

  await shop.load("sku,image,tags\nA1,,\n");
  await shop.load({ products: [{ sku: "A1", url: null }] });
  expect(showcaseOf(await shop.product("A1"))).toEqual(["A1", undefined, undefined, undefined]);
  await expect(shop.load(text, { site: "shop.example" })).rejects.toMatchObject(badInput("--site"));
});
