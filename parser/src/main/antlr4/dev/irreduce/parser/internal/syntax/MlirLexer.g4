// Tokens of MLIR text, for any dialect. The lexer is total: unknown text becomes OTHER.
//
// Ops have no parser grammar. Whether '<' opens a bracket, where a custom op ends and whether a
// name defines or uses a value depend on line starts and scope, which a context-free grammar lacks.
// Types and attributes have one: TypedParser.
//
// Input is bytes; ByteStream presents every byte above 127 as DEL.
lexer grammar MlirLexer;

SPACE      : [ \t\r\n\f\u0000]+ -> skip;
COMMENT    : '//' ~[\r\n]*;

VALUE      : '%' SUFFIX (' '* '#' [0-9]+)?;
LABEL      : '^' SUFFIX;
SYMBOL     : '@' (IDENTIFIER | QUOTED);
HASH       : '#' SUFFIX;
BANG       : '!' SUFFIX;
WORD       : IDENTIFIER;
// Also takes in a run of dimensions, such as 4x8xf32.
NUMBER     : [0-9]+ '.' [0-9]* [eE] [+\-] [0-9]+ | [0-9] [0-9a-zA-Z_$.]*;
STRING     : QUOTED;
BAD_STRING : '"' IN_QUOTES*;

META_OPEN  : '{-#';
META_CLOSE : '#-}';
LPAREN     : '(';
RPAREN     : ')';
LSQUARE    : '[';
RSQUARE    : ']';
LBRACE     : '{';
RBRACE     : '}';
LESS       : '<';
GREATER    : '>';
ARROW      : '->';
SCOPE      : '::';
COMMA      : ',';
COLON      : ':';
EQUALS     : '=';
OTHER      : '=>' | '<=' | '<- ' | '\u007F'+ | .;

fragment IDENTIFIER : [a-zA-Z_] [a-zA-Z0-9_$.]*;
fragment SUFFIX     : [0-9]+ | [a-zA-Z_$.\-] [a-zA-Z0-9_$.\-]*;
fragment QUOTED     : '"' IN_QUOTES* '"';
fragment IN_QUOTES  : ~["\\\n] | '\\' ~[\n];
