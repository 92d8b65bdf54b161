//! What comments and stray attributes say of `k`, `directed`, `start` and `end`.
//!
//! A plain statement, such as `k = 4 colours`, is honoured. One that may or may not be meant, such as `n=5 k=2`, is
//! refused if the answer depends on it and nothing else settles it. The rest is prose.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::core::{InputError, Token};
use crate::problems::graphs::model::{Asks, Graph};

/// What decides which remarks matter.
#[derive(Clone, Copy)]
pub(super) struct Remarks {
    pub asks: Asks,
    pub is_k_overridden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    K,
    Directed,
    Start,
    End,
}

/// What a word of a remark says, with the words around it.
enum Mention {
    K(i64),
    Directed(bool),
    Start(usize),
    End(usize),
    Unclear(Key),
}

impl Remarks {
    /// For a format that has only comments to say these things in. It numbers vertices from `first`.
    pub(super) fn apply<'a>(
        self,
        graph: Graph,
        comments: impl IntoIterator<Item = Token<'a>>,
        first: usize,
    ) -> Result<Graph, InputError> {
        self.read(graph, comments, Some(first))
    }

    /// For a format that has attributes for them. There a comment may be a setting that was switched off.
    pub(super) fn confirm<'a>(
        self,
        graph: Graph,
        remarks: impl IntoIterator<Item = Token<'a>>,
    ) -> Result<Graph, InputError> {
        self.read(graph, remarks, None)
    }

    /// Without the number of the first vertex, remarks set nothing.
    fn read<'a>(
        self,
        mut graph: Graph,
        remarks: impl IntoIterator<Item = Token<'a>>,
        first: Option<usize>,
    ) -> Result<Graph, InputError> {
        let (names, count) = (std::mem::take(&mut graph.names), graph.vertices);
        let numbers: FxHashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
        let vertex = |word: Token| match names.is_empty() {
            true => word.text().parse::<usize>().ok()?.checked_sub(first?).filter(|&vertex| vertex < count),
            false => first.and(numbers.get(word.text()).copied()),
        };
        let mut unclear = BTreeMap::new();
        for remark in remarks {
            let words = words(remark);
            for (at, &word) in words.iter().enumerate() {
                let mention = direction(&words, at).or_else(|| self.setting(&words, at, vertex));
                let agrees = match mention {
                    None => true,
                    Some(Mention::Directed(says)) => *graph.directed.get_or_insert(says) == says,
                    Some(Mention::K(k)) if first.is_some() => *graph.k.get_or_insert(k) == k,
                    Some(Mention::Start(start)) => *graph.start.get_or_insert(start) == start,
                    Some(Mention::End(end)) => *graph.end.get_or_insert(end) == end,
                    Some(Mention::K(_)) => {
                        unclear.entry(Key::K).or_insert(word.through(remark));
                        true
                    }
                    Some(Mention::Unclear(key)) => {
                        unclear.entry(key).or_insert(word.through(remark));
                        true
                    }
                };
                if !agrees {
                    return Err(
                        word.error(format!("a second {}, which contradicts the rest of the file", word.quoted()))
                    );
                }
            }
        }
        for (key, token) in unclear {
            let (name, is_open, cure) = match key {
                Key::K if first.is_none() => ("k", graph.k.is_none(), "give the graph the attribute `k`, or use --k K"),
                Key::K => ("k", graph.k.is_none(), "write a comment `k K` by itself, or use --k K"),
                Key::Directed => (
                    "directed",
                    graph.directed.is_none() && self.asks.is_hamiltonian(),
                    "write a comment `directed` or `undirected` by itself",
                ),
                Key::Start => ("start", graph.start.is_none(), "name one vertex plainly, or reword this"),
                Key::End => ("end", graph.end.is_none(), "name one vertex plainly, or reword this"),
            };
            if is_open && !(key == Key::K && self.is_k_overridden) {
                return Err(token.error(format!("{} may or may not set `{name}`; {cure}", token.quoted())));
            }
        }
        Ok(Graph { names, ..graph })
    }

    /// A standard file may serve several problems, so what it says for the others is passed over.
    fn setting(self, words: &[Token], at: usize, vertex: impl Fn(Token) -> Option<usize>) -> Option<Mention> {
        let word = words[at];
        let key = match &*word.text().to_ascii_lowercase() {
            "k" if self.asks.has_k() => Key::K,
            "colours" | "colors" if self.asks == Asks::Colouring => Key::K,
            "start" if self.asks == Asks::Path => Key::Start,
            "end" if self.asks == Asks::Path => Key::End,
            _ => return None,
        };
        let follows_number = words[..at].last().is_some_and(|before| before.text().parse::<u64>().is_ok());
        if key == Key::K && !word.is("k") && follows_number {
            return Some(Mention::Unclear(key));
        }
        let after = &words[at + 1..];
        let (value, rest) = after.split_first().filter(|(next, _)| !next.is("is")).or(after.get(1..)?.split_first())?;
        let (gap, opens) = (gap(word, after[0]), at == 0);
        let is_plain = opens && gap.chars().all(|it| it.is_whitespace() || "=:,\"'".contains(it));
        let plain = match key {
            _ if !is_plain || rest.iter().any(has_digit) => None,
            Key::K if word.is("k") => value.text().parse().ok().map(Mention::K),
            Key::Start if rest.is_empty() => vertex(*value).map(Mention::Start),
            Key::End if rest.is_empty() => vertex(*value).map(Mention::End),
            _ => None,
        };
        let is_assigned = gap.contains(['=', ':']) && (has_digit(value) || rest.is_empty());
        let is_number = value.text().parse::<i64>().is_ok() && word.is("k");
        let is_near = opens && (after.iter().any(has_digit) || word.is("k") && rest.is_empty());
        plain.or((is_assigned || is_number || is_near).then_some(Mention::Unclear(key)))
    }
}

fn direction(words: &[Token], at: usize) -> Option<Mention> {
    let word = words[at].text().to_ascii_lowercase();
    let word = word.strip_prefix("is").map_or(&*word, |rest| rest.trim_start_matches(['_', '-']));
    let is_exact = ["directed", "undirected", "digraph"].contains(&word);
    if !is_exact && (word.len().abs_diff("directed".len()) > 1 || strsim::osa_distance(word, "directed") > 1) {
        return None;
    }
    let after = &words[at + 1..];
    let after = after.split_first().filter(|(next, _)| next.is("graph")).map_or(after, |(_, rest)| rest);
    let truth = after.first().and_then(|value| match &*value.text().to_ascii_lowercase() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    });
    let is_negated = at > 0 && words[at - 1].is("not");
    let says = (word == "undirected") ^ is_negated ^ (truth != Some(false));
    let is_assigned = after.first().is_some_and(|&value| gap(words[at], value).contains(['=', ':']));
    let is_whole = at == 0 && after.len() == usize::from(truth.is_some());
    if is_exact && (is_whole || is_assigned && truth.is_some()) {
        return Some(Mention::Directed(says));
    }
    // Undirected is the default, so only the opposite needs settling.
    let is_passive = at > 0 && after.first().is_some_and(|next| next.is("by") || next.is("to"));
    (says && !is_passive).then_some(Mention::Unclear(Key::Directed))
}

/// `4.5`, `n-1` and `k-regular` are one word each.
fn words(remark: Token<'_>) -> Vec<Token<'_>> {
    let parts = remark.parts(|character| !character.is_alphanumeric() && !"-+._".contains(character));
    let parts = parts.map(|part| part.slice(0..part.text().trim_end_matches('.').len()));
    parts.filter(|part| part.text().contains(char::is_alphanumeric)).collect_vec()
}

fn gap<'a>(word: Token<'a>, later: Token<'a>) -> &'a str {
    word.end().through(later.slice(0..0)).text()
}

fn has_digit(word: &Token) -> bool {
    word.text().contains(|character: char| character.is_ascii_digit())
}
