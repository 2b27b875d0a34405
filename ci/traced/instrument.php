<?php

/**
 * Makes each named function below a folder report its calls to trace.php. It rewrites the
 * files, keeping their line numbers, so give it a copy that has its `vendor` folder:
 *
 *     php instrument.php FOLDER
 */

declare(strict_types=1);

function instrumented(string $source): string
{
    $result = '';
    $afterKeyword = false;
    $line = 0; // of the name of the function whose body is next
    foreach (PhpToken::tokenize($source) as $token) {
        $result .= $token->text;
        if ($token->isIgnorable() || $token->is('&')) {
            continue;
        }
        if ($afterKeyword && preg_match('/^\w+$/', $token->text) === 1) {
            $line = $token->line;
        } elseif ($line !== 0 && $token->is(['{', ';'])) {
            $result .= $token->is('{') ? "\\function_exists('traceCall') && \\traceCall($line);" : '';
            $line = 0;
        }
        $afterKeyword = $token->is(T_FUNCTION);
    }
    return $result;
}

foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($argv[1])) as $path => $file) {
    if ($file->isFile() && !$file->isLink() && $file->getExtension() === 'php') {
        file_put_contents($path, instrumented(file_get_contents($path)));
    }
}
