// A textual pass pipeline, such as builtin.module(inline{max-iterations=2},func.func(cse)).
//
// Each pass gives its options their meaning, so here they are only text with balanced braces and
// quotes. PipelineSyntax splits that text at white space, and words the errors.
grammar PassPipeline;

pipeline    : items? EOF;
// The options alone, as they follow the '=' of a flag such as --inline=max-iterations=2.
flagOptions : piece* EOF;

items       : item (COMMA item)*;
item        : NAME (nested | braces)?;
nested      : LPAREN items? RPAREN;
braces      : LBRACE piece* RBRACE;
piece       : braces | NAME | QUOTED | COMMA | LPAREN | RPAREN | OTHER;

SPACE       : [ \t\r\n\f\u000B]+ -> skip;
NAME        : [a-zA-Z0-9_.$] [a-zA-Z0-9_.$\-]*;
QUOTED      : '"' ~["]* '"' | '\'' ~[']* '\'';
LONE_QUOTE  : ["'];
LPAREN      : '(';
RPAREN      : ')';
LBRACE      : '{';
RBRACE      : '}';
COMMA       : ',';
OTHER       : .;
