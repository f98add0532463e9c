from xlrules.excel.lambdas.messages import gather_messages
from xlrules.excel.lambdas.names import ITSELF, Names, calls_in, depth, stored, with_calls
from xlrules.excel.lambdas.sharing import name_repeated_parts, share_like_parts


def test_only_a_call_with_no_variables_of_its_own_can_move():
    formula = 'IF(LEN("N(a)")>(1+N(a)),LET(b,MIN(a),b),SUM(make(a)))'
    assert calls_in(formula) == ['LEN("N(a)")', "N(a)", "MIN(a)"]


def test_a_call_is_replaced_only_where_it_stands_whole():
    others = {"N(a)": "one", "ABS(N(a))": "two"}
    assert with_calls('N(a)&MIN(a)&"N(a)"&ABS(N(a))', others) == 'one&MIN(a)&"N(a)"&two'


def test_parts_that_differ_only_in_what_they_read_share_a_helper():
    names = Names()
    parts = (f'IF(INDEX(x,{at})="x",y,INDEX(x,{at})*INDEX(x,{at})+y)' for at in range(1, 9))
    helper = names.helper("x,y", "+".join(parts))
    share_like_parts(names)
    assert names.formulas[helper.name].startswith("LAMBDA(a,b,xr_2(INDEX(a,1),b)+xr_2(INDEX(a,2),b)+")
    assert names.formulas["xr_2"] == 'LAMBDA(a,b,IF(a="x",b,a*a+b))'


def test_a_long_deep_formula_is_split_until_each_part_fits():
    names = Names()
    formula = "".join(f'IF(x={at},"{"long " * 20}",' for at in range(200)) + "0" + ")" * 200
    parts = [names.fitted(formula), *names.formulas.values()]
    assert all(len(stored(one)) <= 8192 and depth(one) <= 64 for one in parts)
    assert sum(one.count("IF(") for one in parts) == 200


def test_a_long_repeated_part_is_worked_out_once_unless_it_calls_its_own_helper():
    names, text = Names(), f'"{"long " * 40}"'
    part, again = f"FIND(x,{text})", f"{ITSELF}(x&{text})"
    for one in part, again:
        names.helper("x", f'IF(x="",0,{one}+{one}+{one})')
    before = dict(names.formulas)
    name_repeated_parts(names)
    assert names.formulas == before | {"xr_1": f'LAMBDA(a,LET(ja,FIND(a,{text}),IF(a="",0,ja+ja+ja)))'}


def test_a_message_is_stored_once_but_stays_in_an_array():
    names, message = Names(), '"This {message} is long enough to move."'
    names.helper("x", f'IF(x="short",{message},INDEX({{{message},1}},x)&{message})')
    gather_messages(names)
    assert list(names.formulas.values()) == [
        f'LAMBDA(a,IF(a="short",xr_2(1),INDEX({{{message},1}},a)&xr_2(1)))',
        f"LAMBDA(a,CHOOSE(a,{message}))",
    ]
