// MLIR's types, attributes, locations and affine maps. TokenFeed supplies the tokens.
//
// What stands between the angle brackets of a name is one BODY token, because a dialect may write
// anything there. TypedReader takes the dimensions off the front of a body, splits it at its commas
// and tries `parameter` on each part, so one part that does not parse leaves the others readable.
//
// One token of lookahead decides every choice. Keep it so: ANTLR then generates plain switches, and
// never starts its adaptive prediction, which is slow in a JVM that has just started.
parser grammar TypedParser;

tokens {
  // As in MlirLexer.
  WORD, BANG, HASH, SYMBOL, NUMBER, STRING, LPAREN, RPAREN, LSQUARE, RSQUARE, LBRACE, RBRACE,
  LESS, GREATER, ARROW, SCOPE, COMMA, COLON, EQUALS, OTHER,
  // Words that are keywords only before a bracket.
  DENSE, ARRAY, AFFINE_MAP, AFFINE_SET, LOC, CALLSITE, FUSED,
  PLUS, MINUS, STAR, AT_MOST, ABOVE, BOOL, AT,
  BODY, // <...> after a name
  KEY   // a word or string with the = after it
}

wholeType      : type EOF;
wholeAttribute : attribute EOF;
parameter      : KEY? attribute EOF;
elements       : element? EOF;

type      : namedType | function;
namedType : (WORD | BANG) BODY?;
function  : inputs=types ARROW (results=types | namedType);
types     : LPAREN (type (COMMA type)*)? RPAREN;

attribute : term (COLON type)?;
term
  : literal                                                     # literalTerm
  | STRING                                                      # string
  | type                                                        # typeTerm
  | HASH BODY?                                                  # dialect
  | SYMBOL (SCOPE SYMBOL)*                                      # symbol
  | LSQUARE (attribute (COMMA attribute)*)? RSQUARE             # array
  | LBRACE (entry (COMMA entry)*)? RBRACE                       # dictionary
  | DENSE BODY                                                  # dense
  | ARRAY LESS type (COLON literal (COMMA literal)*)? GREATER   # denseArray
  | AFFINE_MAP LESS variables ARROW LPAREN (sum (COMMA sum)*)? RPAREN GREATER # affineMap
  | AFFINE_SET LESS variables COLON LPAREN (constraint (COMMA constraint)*)? RPAREN GREATER # affineSet
  | LOC LPAREN place RPAREN                                       # location
  ;
entry : KEY attribute | WORD | STRING;

literal : MINUS? NUMBER | BOOL;
element
  : literal
  | LPAREN real=literal COMMA imaginary=literal RPAREN
  | LSQUARE (element (COMMA element)*)? RSQUARE
  ;

variables  : LPAREN dimensions=names RPAREN (LSQUARE symbols=names RSQUARE)?;
names      : (WORD (COMMA WORD)*)?;
constraint : sum relation sum;
relation   : ABOVE EQUALS | EQUALS EQUALS | AT_MOST;
sum        : product ((PLUS | MINUS) product)*;
// The words are mod, floordiv and ceildiv.
product    : factor ((STAR | WORD) factor)*;
factor     : MINUS factor | NUMBER | WORD | LPAREN sum RPAREN;

// The words are unknown and to.
place
  : WORD                                                        # unknownPlace
  | HASH                                                        # aliasPlace
  | STRING (position | LPAREN place RPAREN)?                    # namedPlace
  | CALLSITE LPAREN place AT place   RPAREN                     # callSite
  | FUSED (LESS attribute GREATER)? LSQUARE (place (COMMA place)*)? RSQUARE # fusedPlace
  ;
position : COLON line=NUMBER (COLON column=NUMBER (WORD endLine=NUMBER? COLON endColumn=NUMBER)?)?;
