-- Summaries are written again, in the background, with the products that cards showed and with every word.
UPDATE conversations SET summarized_revision = 0 WHERE is_playground = 0;
