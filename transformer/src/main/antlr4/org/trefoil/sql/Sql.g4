// The forms of SQL that Trefoil can prove something about. The text may hold ${parameters} and the engine's $fields.
grammar Sql;

options { caseInsensitive = true; }

plainSelect
    : SELECT (STAR | item (',' item)*) FROM table=qualified (AS? alias=name)? (WHERE condition=expression)? order? EOF
    ;

item : (FIELD ':=')? qualified (AS? name)? ;

order : ORDER BY sortKey (',' sortKey)* ;

sortKey : (qualified | NUMBER) (ASC | DESC)? (NULLS (FIRST | LAST))? ;

expression : operand (binary operand | postfix)* ;

operand : (NOT | '+' | '-')* primary ;

binary : AND | OR | NOT? (LIKE | ILIKE | BETWEEN) | ESCAPE | OPERATOR | STAR | '+' | '-' | IS NOT? DISTINCT FROM ;

postfix : IS NOT? (NULL | TRUE | FALSE) | NOT? IN list | '::' type ;

primary
    : constant
    | type STRING
    | CAST '(' expression AS type ')'
    | CASE expression? (WHEN expression THEN expression)+ (ELSE expression)? END
    | function=name list
    | column=qualified
    | list
    ;

list : '(' expression (',' expression)* ')' ;

type : name ('(' NUMBER (',' NUMBER)? ')')? ;

constant : NUMBER | STRING | NULL | TRUE | FALSE ;

plainInsert
    : INSERT INTO table=qualified ('(' name (',' name)* ')')? VALUES '(' value (',' value)* ')' EOF
    ;

value : MARK | FIELD | DEFAULT | '-'? constant ;

clear : (DELETE FROM | TRUNCATE TABLE?) qualified EOF ;

wholeName : qualified EOF ;

qualified : name ('.' name)* ;

name : WORD | QUOTED | FIRST | LAST | NULLS | ESCAPE ;

AND : 'and' ;
AS : 'as' ;
ASC : 'asc' ;
BETWEEN : 'between' ;
BY : 'by' ;
CASE : 'case' ;
CAST : 'cast' ;
DEFAULT : 'default' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DISTINCT : 'distinct' ;
ELSE : 'else' ;
END : 'end' ;
ESCAPE : 'escape' ;
FALSE : 'false' ;
FIRST : 'first' ;
FROM : 'from' ;
ILIKE : 'ilike' ;
IN : 'in' ;
INSERT : 'insert' ;
INTO : 'into' ;
IS : 'is' ;
LAST : 'last' ;
LIKE : 'like' ;
NOT : 'not' ;
NULL : 'null' ;
NULLS : 'nulls' ;
OR : 'or' ;
ORDER : 'order' ;
SELECT : 'select' ;
TABLE : 'table' ;
THEN : 'then' ;
TRUE : 'true' ;
TRUNCATE : 'truncate' ;
VALUES : 'values' ;
WHEN : 'when' ;
WHERE : 'where' ;

// Words that look like names, but are none.
RESERVED : 'all' | 'only' | 'user' | 'session_user' | 'system_user' | 'rownum' | 'cascade' ;
CLOCK : 'current_' ('date' | 'time' | 'timestamp') | 'localtime' 'stamp'? | 'sysdate' | 'systime' 'stamp'? ;

WORD : ([\p{L}_] | PARAMETER) ([\p{L}\p{N}_] | PARAMETER)* ;
QUOTED : '"' (~'"' | '""')* '"' ;
FOREIGN_QUOTED : '`' ~'`'* '`' ;
STRING : '\'' (~'\'' | '\'\'')* '\'' ;
NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [+-]? [0-9]+)? ;
FIELD : '$' [a-z0-9_]+ ;
MARK : '?' ;
STAR : '*' ;
OPERATOR : '=' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '||' | '/' | '%' ;
SPACE : ([ \t\r\n\f]+ | '--' ~[\r\n]* | '/*' ~[!] .*? '*/') -> channel(HIDDEN) ;
OTHER : . ;

fragment PARAMETER : '${' [a-z0-9_]+ '}' ;
