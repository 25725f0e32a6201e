//! SKUs and barcodes, found whole or in part, however they are punctuated.

/// A block with no match is ruled out in one fast scan.
const DOCUMENTS_PER_BLOCK: usize = 64;

/// A line for each document, with a space on either side of each code.
#[derive(Default)]
pub struct Codes {
    blocks: Vec<String>,
    count: usize,
}

/// Its letters and digits, in lower case. A barcode is the same with or without its leading zeros.
pub fn normal_code(code: &str) -> String {
    let code: String = code.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let is_barcode = code.len() >= 12 && code.bytes().all(|byte| byte.is_ascii_digit());
    if is_barcode { code.trim_start_matches('0').to_owned() } else { code }
}

impl Codes {
    pub fn add(&mut self, codes: &[&str]) {
        if self.count.is_multiple_of(DOCUMENTS_PER_BLOCK) {
            self.blocks.last_mut().map(String::shrink_to_fit);
            self.blocks.push(String::new());
        }
        let block = &mut self.blocks[self.count / DOCUMENTS_PER_BLOCK];
        codes.iter().for_each(|code| block.extend([" ", &normal_code(code)]));
        block.push_str(" \n");
        self.count += 1;
    }

    /// The documents that have this code, or else one that holds it.
    pub fn find(&self, code: &str, may_be_part: bool) -> Vec<u32> {
        let (whole, mut wholes, mut parts) = (format!(" {code} "), Vec::new(), Vec::new());
        for (number, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.contains(code)) {
            let lines = (number * DOCUMENTS_PER_BLOCK..).zip(block.lines()).filter(|(_, line)| line.contains(code));
            for (document, line) in lines {
                if line.contains(&whole) { &mut wholes } else { &mut parts }.push(document as u32);
            }
        }
        if wholes.is_empty() && may_be_part { parts } else { wholes }
    }
}
