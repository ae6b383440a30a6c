# Alignment goes by how the cells look, and widths by bytes.

session s
step numbers { SELECT '1e5' AS exponent, '-1.5' AS negative, '1 2' AS spaced, '1830-10-04' AS dashed_date; }
step words { SELECT 'e5' AS leading_e, '5.' AS trailing_dot, '+5' AS plus, '5 ' AS padded, true AS yes; }
step blanks { SELECT NULL AS nothing, '' AS empty, 1 AS one; }
step bytes { SELECT 'größe' AS a, 'x' AS "名前"; }
step several {	SELECT 1 AS one WHERE false;
  SELECT x FROM generate_series(9, 10) x; SELECT 1 / 0; SELECT 3; }
step empty { }
step "unused, too" { SELECT 1; }
step Unused { SELECT 1; }

permutation numbers words blanks bytes several empty
