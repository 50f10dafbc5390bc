//! The functions' names and signatures (section 4).

use std::ops::RangeInclusive;

use crate::query::xpath::value::Type;

const MANY: usize = usize::MAX;

macro_rules! functions {
    ($($variant:ident $name:literal ($arity:expr) -> $result:ident,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(in crate::query::xpath) enum Function {
            $($variant,)*
        }

        impl Function {
            pub fn named(name: &str) -> Option<Function> {
                match name {
                    $($name => Some(Function::$variant),)*
                    _ => None,
                }
            }

            /// How many arguments it takes.
            pub fn arity(self) -> RangeInclusive<usize> {
                match self {
                    $(Function::$variant => $arity,)*
                }
            }

            #[inline]
            pub fn result(self) -> Type {
                match self {
                    $(Function::$variant => Type::$result,)*
                }
            }
        }
    };
}

functions! {
    Last "last" (0..=0) -> Number,
    Position "position" (0..=0) -> Number,
    Count "count" (1..=1) -> Number,
    Id "id" (1..=1) -> Nodes,
    LocalName "local-name" (0..=1) -> String,
    NamespaceUri "namespace-uri" (0..=1) -> String,
    Name "name" (0..=1) -> String,

    String "string" (0..=1) -> String,
    Concat "concat" (2..=MANY) -> String,
    StartsWith "starts-with" (2..=2) -> Boolean,
    Contains "contains" (2..=2) -> Boolean,
    SubstringBefore "substring-before" (2..=2) -> String,
    SubstringAfter "substring-after" (2..=2) -> String,
    Substring "substring" (2..=3) -> String,
    StringLength "string-length" (0..=1) -> Number,
    NormalizeSpace "normalize-space" (0..=1) -> String,
    Translate "translate" (3..=3) -> String,

    Boolean "boolean" (1..=1) -> Boolean,
    Not "not" (1..=1) -> Boolean,
    True "true" (0..=0) -> Boolean,
    False "false" (0..=0) -> Boolean,
    Lang "lang" (1..=1) -> Boolean,

    Number "number" (0..=1) -> Number,
    Sum "sum" (1..=1) -> Number,
    Floor "floor" (1..=1) -> Number,
    Ceiling "ceiling" (1..=1) -> Number,
    Round "round" (1..=1) -> Number,

    HasClass "has-class" (1..=MANY) -> Boolean,
    RegexTest "re:test" (2..=3) -> Boolean,
    RegexReplace "re:replace" (4..=4) -> String,
    Difference "set:difference" (2..=2) -> Nodes,
    Intersection "set:intersection" (2..=2) -> Nodes,
    Distinct "set:distinct" (1..=1) -> Nodes,
    HasSameNode "set:has-same-node" (2..=2) -> Boolean,
    Leading "set:leading" (2..=2) -> Nodes,
    Trailing "set:trailing" (2..=2) -> Nodes,
}

impl Function {
    /// Whether its argument must be a node-set, to which nothing converts.
    pub fn takes_nodes(self) -> bool {
        use Function::{Count, HasSameNode, Id, LocalName, Name, NamespaceUri, Sum};

        matches!(self, Count | Sum | Name | LocalName | NamespaceUri | HasSameNode)
            || self.result() == Type::Nodes && self != Id
    }

    pub fn arity_in_words(self) -> String {
        match self.arity().into_inner() {
            (0, 0) => "no arguments".to_owned(),
            (1, 1) => "1 argument".to_owned(),
            (least, MANY) => format!("{least} or more arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} or {most} arguments"),
        }
    }
}
