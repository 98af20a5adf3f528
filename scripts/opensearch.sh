#!/usr/bin/env bash
# A small OpenSearch server on loopback, for tests and trials. It has no security: keep nothing in it.
#
#   export QUOTH_TEST_OPENSEARCH=$(scripts/opensearch.sh start)   # installs it if need be, and prints its URL
#   scripts/opensearch.sh stop                                    # and deletes its data
#   scripts/opensearch.sh crash                                   # kills it, keeping its data for the next start
#
# Needs micromamba and curl. QUOTH_OPENSEARCH_PORT and QUOTH_OPENSEARCH_HOME choose the port and the folder.
set -euo pipefail

port=${QUOTH_OPENSEARCH_PORT:-9277}
home=${QUOTH_OPENSEARCH_HOME:-/tmp/quoth-opensearch-$(id -u)}
url=http://127.0.0.1:$port
software=$home/software
server=$software/libexec/opensearch
node=$home/node-$port

fail() { echo "opensearch.sh: $1" >&2; exit 1; }

answers() { curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "$url/$1"; }

# The process must name our folder: a stale file's number may have gone to something else.
is_running() { [[ -f $node/pid && $(ps -ww -o args= -p "$(<"$node/pid")") == *"$node/config"* ]]; }

install() {
    [[ -e $software/installed ]] && return
    command -v micromamba >/dev/null || fail "micromamba is needed to install OpenSearch"
    # OpenSearch 2 needs Java's security manager, which Java 24 removed.
    micromamba create --yes --quiet --always-copy --prefix "$software" --override-channels --channel conda-forge \
        'opensearch=2.19' 'openjdk>=21,<24' >&2
    mkdir -p "$server/plugins"
    chmod -R a+rX "$software"
    touch "$software/installed"
}

configure() {
    mkdir -p "$node"/{config,data,logs,tmp}
    cp "$server/config/log4j2.properties" "$node/config/"
    printf '%s\n' -Xms512m -Xmx512m -XX:+UseSerialGC -Djava.security.manager=allow "-Djava.io.tmpdir=$node/tmp" \
        >"$node/config/jvm.options"
    cat >"$node/config/opensearch.yml" <<EOF
discovery.type: single-node
network.host: 127.0.0.1
http.port: $port
path.data: $node/data
path.logs: $node/logs
cluster.routing.allocation.disk.threshold_enabled: false
EOF
}

launch() {
    answers "" && fail "another server has port $port: set QUOTH_OPENSEARCH_PORT"
    install
    configure
    local as_user=()
    if [[ $(id -u) == 0 ]]; then # OpenSearch refuses to run as root
        chmod a+x "$home"
        chown -R nobody "$node"
        as_user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
    fi
    OPENSEARCH_JAVA_HOME=$software/lib/jvm OPENSEARCH_PATH_CONF=$node/config OPENSEARCH_TMPDIR=$node/tmp \
        nohup ${as_user[@]+"${as_user[@]}"} "$server/bin/opensearch" </dev/null >"$node/logs/console" 2>&1 &
    echo $! >"$node/pid"
}

start() {
    is_running || launch
    for _ in $(seq 360); do
        answers "_cluster/health?wait_for_status=yellow&timeout=1s" && echo "$url" && return
        kill -0 "$(<"$node/pid")" 2>/dev/null || break
        sleep 0.5
    done
    tail -n 20 "$node/logs/console" >&2
    fail "the server did not start"
}

crash() {
    is_running && kill -KILL "$(<"$node/pid")"
    while is_running; do sleep 0.1; done
}

mkdir -p "$home"
[[ -O $home && ! -L $home ]] || fail "$home belongs to someone else: set QUOTH_OPENSEARCH_HOME"
case ${1:-} in
install | start | crash) "$1" ;;
stop) crash && rm -rf "$node" ;;
*) fail "usage: opensearch.sh install|start|stop|crash" ;;
esac
