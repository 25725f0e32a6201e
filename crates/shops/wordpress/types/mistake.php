<?php

// The type checker must report this call, or it has checked nothing.

\AisleChat\signature('body', 'not a number');
