<?php

/**
 * Records the calls that the PHP files below the working folder make, once instrument.php has rewritten them:
 *
 *     TRACE=calls.tsv php -d auto_prepend_file=/path/to/trace.php vendor/bin/phpunit
 *
 * main.go describes the file that it adds to.
 */

declare(strict_types=1);

define('TRACE_ROOT', getcwd() . '/');
define('TRACE_FILE', fopen(getenv('TRACE'), 'a'));

function traceCall(int $line): void
{
    static $seen = [];
    [$callee, $call] = debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 2);
    if (!str_starts_with($call['file'] ?? '', TRACE_ROOT)) {
        return;
    }
    $row = "{$call['file']}\t{$call['line']}\t{$call['function']}\t{$callee['file']}\t$line\n";
    if (!isset($seen[$row])) {
        $seen[$row] = true;
        fwrite(TRACE_FILE, str_replace(TRACE_ROOT, '', $row));
    }
}
