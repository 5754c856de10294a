#include "tests/harness/harness.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sys/wait.h>

namespace fs = std::filesystem;

namespace {

// Independent of the product's reader, so that it can judge the product's writer.
std::vector<Strings> parse_csv(const std::string &text)
{
    std::vector<Strings> rows{{""}};
    bool quoted = false;
    for (size_t i = 0; i < text.size(); i++) {
        if (text[i] == '"' && quoted && text[i + 1] == '"')
            rows.back().back() += text[i++];
        else if (text[i] == '"')
            quoted = !quoted;
        else if (text[i] == ',' && !quoted)
            rows.back().emplace_back();
        else if (text[i] == '\n' && !quoted)
            rows.push_back({""});
        else
            rows.back().back() += text[i];
    }
    if (rows.back() == Strings{""})
        rows.pop_back();
    return rows;
}

// Its cache is in the build folder, so the plugins' descriptions are read once for all suites.
BurghHost *shared_host()
{
    static BurghHost *host = [] {
        g_setenv("BURGH_CACHE_DIR", build_path("tests/cache").c_str(), true);
        g_unsetenv("BURGH_PLUGIN_PATH");
        return burgh_host_new(nullptr);
    }();
    return host;
}

void record(const BurghEvent *event, void *data)
{
    auto *results = static_cast<Results *>(data);
    if (event->type == BURGH_EVENT_REPORT)
        results->out += std::string(event->text) + "\n";
    if (event->type == BURGH_EVENT_NOTE)
        results->err += "note: " + std::string(event->stage) + ": " + event->text + "\n";
}

} // namespace

const BurghBuffer *Results::buffer(const std::string &output) const
{
    const BurghBuffer *result = burgh_run_result(run.get(), output.c_str());
    if (!result)
        throw std::runtime_error(output + " was not made: " + err);
    return result;
}

Workspace::Workspace()
{
    g_autofree char *folder = g_dir_make_tmp("burgh-test-XXXXXX", nullptr);
    root = folder;
}

Workspace::~Workspace()
{
    std::error_code ignored;
    fs::remove_all(root, ignored);
}

std::string Workspace::path(const std::string &relative) const
{
    return fs::path(root) / relative;
}

std::string Workspace::write(const std::string &relative, const std::string &content) const
{
    fs::create_directories(fs::path(path(relative)).parent_path());
    std::ofstream(path(relative), std::ios::binary) << content;
    return path(relative);
}

std::string Workspace::read(const std::string &relative) const
{
    return read_file(path(relative));
}

bool Workspace::exists(const std::string &relative) const
{
    return fs::exists(path(relative));
}

std::vector<Row> Workspace::csv(const std::string &relative) const
{
    std::vector<Strings> cells = parse_csv(read(relative));
    std::vector<Row> rows;
    for (size_t line = 1; line < cells.size(); line++) {
        if (cells[line].size() != cells[0].size())
            throw std::runtime_error(relative + " has a ragged row");
        rows.emplace_back();
        for (size_t column = 0; column < cells[0].size(); column++)
            rows.back()[cells[0][column]] = cells[line][column];
    }
    return rows;
}

std::shared_ptr<JsonNode> Workspace::json(const std::string &relative) const
{
    JsonNode *node = json_from_string(read(relative).c_str(), nullptr);
    if (!node)
        throw std::runtime_error(relative + " is not JSON");
    return {node, json_node_unref};
}

// An infinite metric is stored as null, and reads as infinity.
double Workspace::metric(const std::string &stage, const std::string &name,
                         const std::string &out) const
{
    auto metrics = json(out + "/metrics.json");
    JsonNode *node = json_object_get_member(json_node_get_object(metrics.get()), stage.c_str());
    node = node ? json_object_get_member(json_node_get_object(node), name.c_str()) : nullptr;
    if (!node)
        throw std::runtime_error("no metric " + stage + "." + name);
    return JSON_NODE_HOLDS_NULL(node) ? INFINITY : json_node_get_double(node);
}

Outcome Workspace::execute(const Strings &command, const Strings &environment) const
{
    Strings words{"env", "-u", "BURGH_PLUGIN_PATH", "BURGH_CACHE_DIR=" + path(".cache")};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char *> arguments;
    for (std::string &word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    g_autofree char *out = nullptr;
    g_autofree char *err = nullptr;
    int status = 0;
    if (!g_spawn_sync(root.c_str(), arguments.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr,
                      nullptr, &out, &err, &status, nullptr))
        throw std::runtime_error("cannot start " + command[0]);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out, err};
}

Outcome Workspace::burgh(const Strings &arguments, const Strings &environment) const
{
    Strings command{build_path("burgh")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return execute(command, environment);
}

Results Workspace::stages(const std::string &members, const Strings &keep, int seed, int jobs) const
{
    std::string pipeline = write(".stages.json", R"({"burgh": 1, "stages": {)" + members + "}}");
    Results results;
    results.run.reset(burgh_run_new(shared_host(), pipeline.c_str()), burgh_run_free);
    BurghRun *run = results.run.get();
    burgh_run_set_out(run, path("out").c_str());
    burgh_run_set_option(run, BURGH_OPTION_SEED, seed);
    burgh_run_set_option(run, BURGH_OPTION_JOBS, jobs);
    burgh_run_set_option(run, BURGH_OPTION_CACHE, 0);
    for (const std::string &output : keep)
        burgh_run_keep(run, output.c_str());
    burgh_run_watch(run, record, &results);
    results.status = burgh_run_execute(run);
    results.err += burgh_run_error(run);
    return results;
}
