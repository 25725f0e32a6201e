//! Units of measure. A measure has one spelling however it was written, so that "1,5 m" is "150cm".

/// The unit that measures are spelled in, how many of it these names stand for, and the names.
const UNITS: [(&str, f64, &str); 29] = [
    ("mm", 1.0, "mm millimetre millimetres millimeter millimeters мм"),
    ("mm", 10.0, "cm centimetre centimetres centimeter centimeters centimetros см"),
    ("mm", 1e3, "m metre metres meter meters metro metros metri м"),
    ("in", 1.0, "in inch inches \" ” pulgada pulgadas pouce pouces zoll pollici polegadas"),
    ("ft", 1.0, "ft foot feet"),
    ("mg", 1.0, "mg"),
    ("mg", 1e3, "g gr gram grams gramm gramme grammes gramos grammi г"),
    ("mg", 1e6, "kg kilo kilos kilogram kilograms кг"),
    ("oz", 1.0, "oz ounce ounces"),
    ("oz", 16.0, "lb lbs pound pounds"),
    ("ml", 1.0, "ml millilitre millilitres milliliter milliliters мл"),
    ("ml", 10.0, "cl"),
    ("ml", 1e3, "l ltr litre litres liter liters litro litros litri л"),
    ("gal", 1.0, "gal gallon gallons"),
    ("qt", 1.0, "qt quart quarts"),
    ("mb", 1.0, "mb"),
    ("gb", 1.0, "gb gigabyte gigabytes гб"),
    ("tb", 1.0, "tb terabyte terabytes"),
    ("w", 1.0, "w watt watts вт"),
    ("w", 1e3, "kw"),
    ("v", 1.0, "v volt volts"),
    ("mah", 1.0, "mah"),
    ("hz", 1.0, "hz"),
    ("lm", 1.0, "lm lumen lumens"),
    ("%", 1.0, "% percent"),
    ("pc", 1.0, "pc pcs piece pieces pack pk count ct"),
    ("person", 1.0, "person persons people personen personas personnes"),
    ("speed", 1.0, "speed spd"),
    ("year", 1.0, "year years yr yrs"),
];

static BY_NAME: std::sync::LazyLock<foldhash::HashMap<&str, (&str, f64)>> = std::sync::LazyLock::new(|| {
    UNITS.iter().flat_map(|&(unit, factor, names)| names.split(' ').map(move |name| (name, (unit, factor)))).collect()
});

pub fn is_unit(word: &str) -> bool {
    BY_NAME.contains_key(word)
}

/// `number` is as [`number`] gives it.
pub fn measure(number: &str, unit: &str) -> Option<String> {
    let (unit, factor) = BY_NAME.get(unit)?;
    Some(format!("{} {unit}", (number.parse::<f64>().ok()? * factor * 1e3).round() / 1e3))
}

/// Digits with points or commas between them, in one spelling: "1,50" is "1.5", and "15,000" is "15000".
pub fn number(written: &str) -> String {
    let groups: Vec<_> = written.split(['.', ',']).collect();
    let [whole, rest @ ..] = &groups[..] else { return String::new() };
    if rest.iter().all(|group| group.len() == 3) && whole.len() <= 3 && !whole.starts_with('0') {
        return groups.concat();
    }
    let [whole @ .., fraction] = &groups[..] else { return String::new() };
    format!("{}.{}", whole.concat(), fraction.trim_end_matches('0')).trim_end_matches('.').to_owned()
}
