% Gecode 6.2 declares its alldifferent under a name that MiniZinc 2.6 no longer looks for, so it
% would get pairs of unequal cells instead. With -I and this folder, it gets the whole constraint.
predicate all_different_int(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);
