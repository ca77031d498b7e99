#include "declarations/signature.h"

#include <lauxlib.h>

#include "host.h"

static const struct {
    char name[sizeof "function"];
    char wanted[sizeof "a whole number"];
} TYPES[SCRIPT_TYPE_COUNT] = {
    [SCRIPT_ANY] = {"any", "given"},
    [SCRIPT_NUMBER] = {"number", "a number"},
    [SCRIPT_INTEGER] = {"integer", "a whole number"},
    [SCRIPT_STRING] = {"string", "a string"},
    [SCRIPT_BOOLEAN] = {"boolean", "true or false"},
    [SCRIPT_TABLE] = {"table", "a table"},
    [SCRIPT_ENTITY] = {"entity", "an entity"},
    [SCRIPT_FUNCTION] = {"function", "a function"},
};

const char *stance_script_type_name(ScriptType type) {
    return TYPES[type].name;
}

/* ---- Parsing -------------------------------------------------------------------------------- */

typedef struct SignatureParser {
    const char *at;
    Text *why;
} SignatureParser;

static bool skip(SignatureParser *parser, const char *token) {
    parser->at += strspn(parser->at, " \t");
    if (strncmp(parser->at, token, strlen(token)) != 0) return false;
    parser->at += strlen(token);
    return true;
}

static bool fail_expecting(SignatureParser *parser, const char *what) {
    stance_text_add(parser->why, "expected %s ", what);
    stance_text_add(parser->why, *parser->at ? "at '%.24s'" : "at its end%s", parser->at);
    return false;
}

/* Returns the name's length, or 0 if none comes next. */
static int skip_name(SignatureParser *parser) {
    (void)skip(parser, "");
    if (*parser->at >= '0' && *parser->at <= '9') return 0;
    size_t length =
        strspn(parser->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    parser->at += length;
    return (int)length;
}

static bool parse_type(SignatureParser *parser, Parameter *parameter) {
    int length = skip_name(parser);
    const char *name = parser->at - length;
    for (int type = 0; type < SCRIPT_TYPE_COUNT; type++) {
        const char *known = TYPES[type].name;
        if (strlen(known) != (size_t)length || memcmp(known, name, (size_t)length) != 0) continue;
        parameter->type = (ScriptType)type;
        parameter->is_optional |= skip(parser, "?");
        return true;
    }
    parser->at = name;
    return fail_expecting(parser,
                          "number, integer, string, boolean, table, entity, function or any");
}

static bool parse_parameter(SignatureParser *parser, Signature *signature) {
    Parameter parameter = {.name_length = skip_name(parser)};
    if (!parameter.name_length) return fail_expecting(parser, "a parameter's name");
    parameter.name = parser->at - parameter.name_length;
    parameter.is_optional = skip(parser, "?");
    if (!skip(parser, ":")) {
        bool is_first = !signature->parameter_count && !signature->needs_user;
        signature->needs_user = is_first && !parameter.is_optional &&
                                parameter.name_length == (int)strlen("user") &&
                                memcmp(parameter.name, "user", strlen("user")) == 0;
        return signature->needs_user || fail_expecting(parser, "':' and a type");
    }
    if (signature->parameter_count == MAX_PARAMETERS) {
        stance_text_add(parser->why, "it has more than %d parameters", MAX_PARAMETERS);
        return false;
    }
    if (!parse_type(parser, &parameter)) return false;
    signature->parameters[signature->parameter_count++] = parameter;
    return true;
}

static bool parse_parameters(SignatureParser *parser, Signature *signature) {
    if (!skip(parser, "(")) return fail_expecting(parser, "'('");
    if (skip(parser, ")")) return true;
    do {
        signature->takes_more = skip(parser, "...");
        if (!signature->takes_more && !parse_parameter(parser, signature)) return false;
    } while (!signature->takes_more && skip(parser, ","));
    return skip(parser, ")") || fail_expecting(parser, "')'");
}

static bool parse_results(SignatureParser *parser, Signature *signature) {
    do {
        if (signature->result_count == MAX_RESULTS) {
            stance_text_add(parser->why, "it has more than %d results", MAX_RESULTS);
            return false;
        }
        if (!parse_type(parser, &signature->results[signature->result_count++])) return false;
    } while (skip(parser, ","));
    return true;
}

bool stance_signature_parse(const char *text, Signature *signature, Text *why) {
    *signature = (Signature){0};
    if (strpbrk(text, "\r\n")) {
        stance_text_add(why, "it must be one line");
        return false;
    }
    SignatureParser parser = {.at = text, .why = why};
    if (!parse_parameters(&parser, signature)) return false;
    if (skip(&parser, ":") && !parse_results(&parser, signature)) return false;
    if (!skip(&parser, "--")) return !*parser.at || fail_expecting(&parser, "':' or '--'");
    signature->comment = parser.at + strspn(parser.at, " \t");
    return true;
}

/* ---- Checking a call ------------------------------------------------------------------------ */

static bool fits(lua_State *lua, int index, const Parameter *parameter) {
    int type = lua_type(lua, index), is_whole = 0;
    if (type <= LUA_TNIL) return parameter->is_optional || parameter->type == SCRIPT_ANY;
    switch (parameter->type) {
    case SCRIPT_NUMBER: return type == LUA_TNUMBER;
    case SCRIPT_INTEGER: {
        lua_Integer whole = type == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
        if (!is_whole) return false;
        lua_pushinteger(lua, whole); /* so that the game gets 2.0 as a STANCE_INTEGER too */
        lua_replace(lua, index);
        return true;
    }
    case SCRIPT_STRING: return type == LUA_TSTRING;
    case SCRIPT_BOOLEAN: return type == LUA_TBOOLEAN;
    case SCRIPT_TABLE: return type == LUA_TTABLE;
    case SCRIPT_ENTITY: return stance_entity_tables_number(lua, index) != 0;
    case SCRIPT_FUNCTION: return type == LUA_TFUNCTION;
    default: return true;
    }
}

static void refuse_argument(lua_State *lua, int index, const Parameter *parameter,
                            const char *function) {
    char buffer[MESSAGE_SIZE];
    Text text = stance_text_over(buffer, sizeof buffer);
    stance_text_add(&text, "%s: argument %d (%.*s) must be %s, not ", function, index,
                    parameter->name_length, parameter->name, TYPES[parameter->type].wanted);
    if (lua_type(lua, index) == LUA_TNUMBER) {
        stance_text_add_number(&text, lua_tonumber(lua, index));
    } else if (lua_isnoneornil(lua, index)) {
        stance_text_add(&text, "nil");
    } else {
        stance_text_add(&text, "a %s", luaL_typename(lua, index));
    }
    luaL_error(lua, "%s", buffer);
}

void stance_signature_check(lua_State *lua, const Signature *signature, const char *function) {
    const stance_host *host = host_of(lua);
    const Entity *entity = host->core.call.entity;
    if (signature->needs_user && !(entity && entity->user)) {
        char buffer[MESSAGE_SIZE];
        Text why = stance_text_over(buffer, sizeof buffer);
        stance_host_explain_no_user(host, entity, "body", &why);
        luaL_error(lua, "%s: %s", function, buffer);
    }
    for (int i = 0; i < signature->parameter_count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (!fits(lua, i + 1, parameter)) refuse_argument(lua, i + 1, parameter, function);
    }
}
